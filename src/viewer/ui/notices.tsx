import type { JSX } from 'preact';
import type { Workspace } from '../state/workspace.js';
import { Icon } from './icons.js';

/** Errors, progress and passing remarks, over the picture. */
export function Notices({ workspace }: { workspace: Workspace }): JSX.Element {
  return (
    <div class="notices">
      {workspace.disconnected.value && (
        <p class="notice" role="status">
          The server has stopped, so changes to the files no longer show.
        </p>
      )}
      {workspace.inputs.value.map(({ problem: { value: problem }, progress: { value: progress } }) => [
        problem && (
          <div class="problem" role="alert">
            <Icon name="warning" />
            <pre>{problem}</pre>
          </div>
        ),
        progress && (
          <p class="notice" role="status">
            {progress.stage}… {progress.fraction !== undefined && <progress value={progress.fraction} />}
          </p>
        ),
      ])}
      {workspace.notice.value && (
        <p class="notice" role="status">
          {workspace.notice.value}
        </p>
      )}
    </div>
  );
}
