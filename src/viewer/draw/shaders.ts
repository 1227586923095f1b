import { TEXELS_PER_INSTANCE } from './batches.js';
import { NEAREST } from './eye-space.js';
import { TABLE_WIDTH } from './table.js';

export const MOST_LIGHTS = 8;

export interface Program {
  readonly vertexShader: string;
  readonly fragmentShader: string;
}

const COMMON = /* glsl */ `
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
uniform mat4 eyeToClip;
uniform float convergence;
uniform float pixelRatio;
uniform sampler2D instances;
uniform sampler2D segments;
uniform int first;

vec4 texel(sampler2D table, int index) {
  return texelFetch(table, ivec2(index % ${TABLE_WIDTH}, index / ${TABLE_WIDTH}), 0);
}
vec3 towardEye(vec3 point) {
  return vec3(0, 0, 1) - point * convergence;
}`;

const INSTANCE = /* glsl */ `
vec4 field(int index) {
  return texel(instances, (first + gl_InstanceID) * ${TEXELS_PER_INSTANCE} + index);
}
mat4x3 placement() {
  return transpose(mat3x4(field(0), field(1), field(2)));
}
// By cofactors, which hold for a flattened solid too.
vec3 placeNormal(mat4x3 m, vec3 normal) {
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  vec3 placed = cofactors * normal * (dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
  vec3 size = abs(placed);
  return placed / max(max(size.x, size.y), max(size.z, 1e-30));
}`;

/** The same formula as `Lighting` states. */
const LIGHTING = /* glsl */ `
uniform float ambient;
uniform int lightCount;
uniform vec3 lightDirections[${MOST_LIGHTS}];
uniform vec3 lightColors[${MOST_LIGHTS}];
uniform vec3 paper;
uniform bool blank;

#ifdef SHADOWS
uniform sampler2DShadow shadowMap;
uniform mat4 eyeToShadow;
uniform float shadowTexel;
float daylight(vec3 point, vec3 normal) {
  vec3 place = (eyeToShadow * vec4(point + 2.5 * shadowTexel * normal, 1)).xyz * 0.5 + 0.5;
  if (any(greaterThan(abs(place.xy - 0.5), vec2(0.5)))) return 1.0;
  vec2 step = 1.0 / vec2(textureSize(shadowMap, 0));
  float sum = 0.0;
  for (int i = 0; i < 4; i++) {
    sum += texture(shadowMap, vec3(place.xy + (vec2(i & 1, i >> 1) - 0.5) * step, min(place.z, 0.9999)));
  }
  return sum / 4.0;
}
#else
float daylight(vec3 point, vec3 normal) {
  return 1.0;
}
#endif

vec3 shade(vec3 color, vec3 point, vec3 normal, float specular) {
  if (blank) return paper;
  vec3 light = vec3(ambient);
  float lit = daylight(point, normal);
  for (int i = 0; i < lightCount; i++) {
    light += lightColors[i] * max(0.0, dot(normal, lightDirections[i])) * (i == 0 ? lit : 1.0);
  }
  vec3 halfway = normalize(lightDirections[0] + vec3(0, 0, 1));
  return color * light + lightColors[0] * lit * specular * pow(max(0.0, dot(normal, halfway)), 32.0) * 0.5;
}`;

/** With PICK, a fragment is its instance's number or its depth, in place of a colour. */
const OUTPUT = /* glsl */ `
uniform bool pickDepth;
out vec4 fragment;
void emit(vec3 color, float opacity, float number) {
#ifdef PICK
  int value = int(pickDepth ? gl_FragCoord.z * 16777215.0 : number);
  fragment = vec4(value & 255, (value >> 8) & 255, value >> 16, 255) / 255.0;
#else
  fragment = vec4(min(color, 1.0) * opacity, opacity);
#endif
}
// 1 on lines that are "width" of the spacing wide, fading out before they are too fine to show.
float stripes(float place, float width) {
  float blur = fwidth(place);
  float cover = clamp((width / 2.0 - abs(fract(place) - 0.5)) / max(blur, 1e-6) + 0.5, 0.0, 1.0);
  return mix(cover, width, smoothstep(0.2, 0.4, blur));
}`;

export const FACES: Program = {
  vertexShader: /* glsl */ `${COMMON}${INSTANCE}
in vec3 position;
in vec3 normal;
in vec3 color;
out vec3 point, facing, ownPoint, ownFacing;
out vec4 paint;
out float beyond;
flat out vec4 finish;
void main() {
  mat4x3 m = placement();
  point = m * vec4(position, 1);
  facing = placeNormal(m, normal);
  facing /= max(length(facing), 1e-20);
  paint = field(3);
  if (paint.r < 0.0) paint.rgb = color;
  finish = field(5);
  ownPoint = position / finish.w;
  ownFacing = normal;
  beyond = dot(field(6), vec4(point, 1));
  gl_Position = eyeToClip * vec4(point, 1);
}`,
  fragmentShader: /* glsl */ `${COMMON}${LIGHTING}${OUTPUT}
in vec3 point, facing, ownPoint, ownFacing;
in vec4 paint;
in float beyond;
flat in vec4 finish;
float hatch(int pattern) {
  vec3 n = abs(ownFacing);
  vec2 at = n.x >= n.y && n.x >= n.z ? ownPoint.yz : n.y >= n.z ? ownPoint.zx : ownPoint.xy;
  float rising = stripes((at.x + at.y) * 0.7071, 0.2);
  if (pattern == 1) return rising;
  if (pattern == 2) return max(rising, stripes((at.x - at.y) * 0.7071, 0.2));
  return pattern == 3 ? stripes(at.y, 0.2) : stripes(at.x, 0.4) * stripes(at.y, 0.4);
}
void main() {
  vec3 normal = normalize(facing) * (gl_FrontFacing ? 1.0 : -1.0);
  vec3 color = shade(paint.rgb, point, normal, finish.y);
  if (finish.z > 0.5 && !blank) color *= 1.0 - 0.3 * hatch(int(finish.z));
#ifdef CUT
  if (beyond > 0.0) discard;
#endif
  emit(color, paint.a, finish.x);
}`,
};

/** A fan over the outline of a cut, whose segments are in the segment table from `firstSegment` on. */
export const CAPS: Program = {
  vertexShader: /* glsl */ `${COMMON}${INSTANCE}
uniform int firstSegment;
out vec3 point;
flat out vec4 paint, plane;
flat out vec3 ink;
flat out float number;
void main() {
  int corner = gl_VertexID % 3;
  point = texel(segments, corner == 0 ? 3 * firstSegment : 3 * (firstSegment + gl_VertexID / 3) + corner - 1).xyz;
  paint = field(3);
  ink = field(4).rgb;
  if (paint.r < 0.0) paint.rgb = vec3(0.7);
  number = field(5).x;
  plane = field(6);
  gl_Position = eyeToClip * vec4(point, 1);
}`,
  fragmentShader: /* glsl */ `${COMMON}${LIGHTING}${OUTPUT}
uniform float lean;
in vec3 point;
flat in vec4 paint, plane;
flat in vec3 ink;
flat in float number;
void main() {
  vec3 color = shade(paint.rgb, point, plane.xyz, 0.0);
  float lines = stripes((gl_FragCoord.x + lean * gl_FragCoord.y) / (10.0 * pixelRatio), 0.14);
  emit(mix(color, ink, 0.55 * lines), paint.a, number);
}`,
};

/** A segment becomes two triangles that are a little wider than the line, and fade out at its sides. */
const STROKE = /* glsl */ `
uniform vec2 viewport;
out vec2 offset;
out float travelled;
flat out vec2 extent;
flat out vec4 ink;
const vec4 NOWHERE = vec4(2, 2, 2, 1);

// Trims the segment to where the plane's distance is negative.
bool trim(inout vec3 a, inout vec3 b, vec4 plane) {
  float from = dot(plane, vec4(a, 1)), to = dot(plane, vec4(b, 1));
  if (from > 0.0 && to > 0.0) return false;
  if (from > 0.0) a = mix(a, b, from / (from - to));
  else if (to > 0.0) b = mix(a, b, from / (from - to));
  return true;
}

// "start" is the length of the line before this segment; if negative, dashes are laid out over the picture instead.
vec4 stroke(vec3 a, vec3 b, float width, float start) {
  if (!trim(a, b, vec4(0, 0, convergence, ${NEAREST} - 1.0))) return NOWHERE;
  vec4 from = eyeToClip * vec4(a, 1), to = eyeToClip * vec4(b, 1);
  vec3 p = from.xyz / from.w, q = to.xyz / to.w;
  vec2 run = (q.xy - p.xy) * viewport / 2.0;
  float size = length(run);
  vec2 along = size > 1e-6 ? run / size : vec2(1, 0);
  int corner = gl_VertexID % 6;
  bool atEnd = corner == 1 || corner == 2 || corner == 4;
  float side = corner == 2 || corner >= 4 ? 1.0 : -1.0;
  extent = vec2(size, width * pixelRatio / 2.0);
  float margin = extent.y + 0.5;
  vec2 shift = margin * (along * (atEnd ? 1.0 : -1.0) + vec2(-along.y, along.x) * side);
  offset = vec2(atEnd ? size + margin : -margin, margin * side);
  vec3 end = atEnd ? q : p;
  vec2 pixel = end.xy * viewport / 2.0 + shift;
  travelled = start >= 0.0 ? start + offset.x / pixelRatio : (abs(along.x) > 0.7071 ? pixel.x : pixel.y) / pixelRatio;
  return vec4(pixel * 2.0 / viewport, end.z, 1);
}`;

const STROKE_FRAGMENT = /* glsl */ `${COMMON}${OUTPUT}
uniform vec4 dash;
uniform float strength;
in vec2 offset;
in float travelled;
flat in vec2 extent;
flat in vec4 ink;
void main() {
  float away = length(vec2(max(0.0, max(-offset.x, offset.x - extent.x)), offset.y));
  float cover = clamp(extent.y + 0.5 - away, 0.0, min(1.0, 2.0 * extent.y));
  float period = dash.x + dash.y + dash.z + dash.w;
  if (period > 0.0) {
    float place = mod(travelled, period);
    float inside = max(min(place, dash.x - place), min(place - dash.x - dash.y, period - dash.w - place));
    cover *= clamp(inside * pixelRatio + 0.5, 0.0, 1.0);
  }
  emit(ink.rgb, ink.a * cover * strength, 0.0);
}`;

/** A mesh's sharp edges, and those of its smooth ones whose two triangles face opposite ways. */
export const EDGES: Program = {
  vertexShader: /* glsl */ `${COMMON}${INSTANCE}${STROKE}
uniform sampler2D edges;
uniform float lineWidth;
void main() {
  int edge = 3 * (gl_VertexID / 6);
  vec4 start = texel(edges, edge), end = texel(edges, edge + 1), normal = texel(edges, edge + 2);
  mat4x3 m = placement();
  vec3 a = m * vec4(start.xyz, 1), b = m * vec4(end.xyz, 1);
  gl_Position = NOWHERE;
  if (normal.xyz != vec3(0)) {
    vec3 eye = towardEye(a);
    bool one = dot(placeNormal(m, normal.xyz), eye) > 0.0;
    bool other = dot(placeNormal(m, vec3(start.w, end.w, normal.w)), eye) > 0.0;
    if (one == other) return;
  }
  if (!trim(a, b, field(6))) return;
  vec4 pen = field(4);
  ink = vec4(pen.rgb, min(1.0, 1.6 * field(3).a));
  gl_Position = stroke(a, b, lineWidth * pen.w, -1.0);
}`,
  fragmentShader: STROKE_FRAGMENT,
};

/** Segments from the segment table: each end with the length before it and the width, then the colour. */
export const SEGMENTS: Program = {
  vertexShader: /* glsl */ `${COMMON}${STROKE}
uniform int firstSegment;
void main() {
  int segment = 3 * (firstSegment + gl_VertexID / 6);
  vec4 start = texel(segments, segment), end = texel(segments, segment + 1);
  ink = texel(segments, segment + 2);
  gl_Position = stroke(start.xyz, end.xyz, end.w, start.w);
}`,
  fragmentShader: STROKE_FRAGMENT,
};
