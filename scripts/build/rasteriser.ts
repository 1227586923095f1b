export async function buildRasteriser(_assets: string): Promise<void> {}
