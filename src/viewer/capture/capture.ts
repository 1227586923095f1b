import { messageOf } from '../../core/errors.js';
import { stemOf } from '../../core/paths.js';
import type { Sheet } from '../draw/painter.js';
import { shootCells } from '../state/shots.js';
import type { Workspace } from '../state/workspace.js';
import { record } from './record.js';
import { viewOptions } from './view-options.js';

/** A saved picture has this many pixels for each of the stage's. */
const PICTURE_RATIO = 2;
/** A download has long begun by then. */
const KEEP_DOWNLOAD_MS = 60_000;

export const sheetOf = (workspace: Workspace, ratio: number): Sheet => ({
  size: workspace.stageSize.value,
  ratio,
  background: workspace.theme.value.background,
});

function download(workspace: Workspace, blob: Blob, extension: string): void {
  const href = URL.createObjectURL(blob);
  const name = `${stemOf(workspace.active.value.document.value.name)}${extension}`;
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

export function savePicture(workspace: Workspace): void {
  const canvas = document.createElement('canvas');
  workspace.easel.print(
    shootCells(workspace.cells.value, { forExport: true }),
    sheetOf(workspace, PICTURE_RATIO),
    canvas,
  );
  workspace.repaint();
  canvas.toBlob((blob) => (blob ? download(workspace, blob, '.png') : workspace.notify('The picture is too large.')));
}

export async function recordVideo(workspace: Workspace): Promise<void> {
  workspace.active.value.clock.value.pause();
  workspace.recording.value = 0;
  try {
    const { blob, container } = await record(workspace);
    download(workspace, blob, `.${container}`);
  } catch (error) {
    workspace.notify(`No video was made: ${messageOf(error)}`);
  } finally {
    workspace.recording.value = undefined;
  }
}

export async function copyOptions(workspace: Workspace): Promise<void> {
  const options = viewOptions(workspace);
  try {
    await navigator.clipboard.writeText(options);
    workspace.notify(`Copied: ${options}`);
  } catch {
    prompt('Copy these options:', options);
  }
}
