/** MWorks takes these formats. They have no public grammar or sample to check a reader against. */
export const HOOPS_EXTENSIONS: readonly string[] = ['.hsf', '.hmf'];
export const HOOPS_REASON = 'HOOPS files (.hsf, .hmf) cannot be read';
export const HOOPS_ADVICE = 'Export the geometry as STL, OBJ, DXF or an ADAMS shell (.shl).';
