// The collider's voxels that lie just outside the body, coloured by the field's gradient.
#include "body/field.glsl"
#include "fur/mark.glsl"

void main() {
  FieldPlace grid = fields.body;
  ivec3 voxel =
      ivec3(gl_VertexID, gl_VertexID / grid.used.x, gl_VertexID / (grid.used.x * grid.used.y)) %
      grid.used;
  vec4 field = texelFetch(bodyField, voxel, 0);
  vec3 colour = 0.5 + 0.5 * field.xyz;
  vec3 corner = grid.extent * vec3(grid.alongX.w, grid.alongY.w, grid.alongZ.w);
  vec3 centre = stageFromGrid(grid, (vec3(voxel) + 0.5) * grid.voxel - corner);
  placeMark(centre, 2.0 * colour * colour, 4.0);
  if (field.w < 0.0 || field.w > 1.0) gl_Position = vec4(0, 0, -1, 1);
}
