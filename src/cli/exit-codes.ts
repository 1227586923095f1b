/** Exit code 1 is a verdict, such as a collision, so no failure may end with it. */
export const BAD_INPUT = 2;
export const OUR_FAULT = 3;
