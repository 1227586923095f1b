export async function buildViewer(_assets: string): Promise<void> {}
