// For the networks that tools/fit-light writes.

// sum + weights * inputs. Written as one chain, so that a compiler cannot hoist the products of an
// input that a loop leaves alone: there are far more of those than registers.
vec4 weighed(vec4 sum, vec4 inputs, mat4 weights) {
  sum = fma(weights[0], inputs.xxxx, sum);
  sum = fma(weights[1], inputs.yyyy, sum);
  sum = fma(weights[2], inputs.zzzz, sum);
  return fma(weights[3], inputs.wwww, sum);
}
