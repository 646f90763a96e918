// Plays a Pelage vertex-animation export in Godot 4.
// Keep the .import files beside the mesh and the EXR files: they turn off compression, mipmaps and
// LODs. Give the mesh an Extra Cull Margin that covers the motion, and do not bake lightmaps on it.
shader_type spatial;
render_mode cull_disabled;

uniform sampler2D position_texture : filter_nearest, repeat_disable;
uniform sampler2D normal_texture : filter_nearest, repeat_disable;
uniform sampler2D albedo_texture : source_color, hint_default_white;
uniform float alpha_cutoff : hint_range(0.0, 1.0) = @CUTOFF@;
uniform float frames = @FRAMES@;
uniform float fps = @FPS@;
uniform vec3 offset_min = vec3(@OFFSET_MIN@);
uniform vec3 offset_max = vec3(@OFFSET_MAX@);

vec3 sample_loop(sampler2D baked, vec2 lookup, float seconds) {
	float frame = floor(seconds * fps);
	vec3 before = textureLod(baked, lookup + vec2(0.0, mod(frame, frames) / frames), 0.0).rgb;
	vec3 after = textureLod(baked, lookup + vec2(0.0, mod(frame + 1.0, frames) / frames), 0.0).rgb;
	return mix(before, after, seconds * fps - frame);
}

void vertex() {
	VERTEX += mix(offset_min, offset_max, sample_loop(position_texture, UV2, TIME));
	NORMAL = normalize(2.0 * sample_loop(normal_texture, UV2, TIME) - 1.0);
}

void fragment() {
	// The vertex colours hold the material's own.
	vec4 colour = COLOR * texture(albedo_texture, UV);
	if (colour.a < alpha_cutoff) {
		discard;
	}
	ALBEDO = colour.rgb;
}
