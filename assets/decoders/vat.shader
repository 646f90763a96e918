// Plays a Pelage vertex-animation export in Unity's built-in render pipeline.
// Set Player > Color Space to Linear: in Gamma, Unity brightens an EXR as it imports it.
// Import both EXR files with sRGB and mipmaps off, Non-Power of 2 set to None, Filter Mode set to
// Point, and a Max Size that holds them. Override the platform's Format with RGBA Float, since
// Automatic gives half floats or BC6H. Do not generate lightmap UVs for the mesh.
Shader "Pelage/Vertex Animation" {
  Properties {
    _MainTex ("Albedo", 2D) = "white" {}
    _Cutoff ("Alpha cutoff", Range(0, 1)) = @CUTOFF@
    [NoScaleOffset] _Positions ("Position texture", 2D) = "black" {}
    [NoScaleOffset] _Normals ("Normal texture", 2D) = "black" {}
    _Frames ("Frames", Float) = @FRAMES@
    _Fps ("Frames a second", Float) = @FPS@
    _OffsetMin ("Least offset", Vector) = (@OFFSET_MIN@, 0)
    _OffsetMax ("Greatest offset", Vector) = (@OFFSET_MAX@, 0)
    // Unity is left-handed. Its glTF importer, glTFast, mirrors X.
    _Mirror ("Axes that the importer mirrors", Vector) = (-1, 1, 1, 0)
  }
  SubShader {
    Tags { "RenderType" = "Opaque" "DisableBatching" = "True" }
    Cull Off

    CGPROGRAM
    #pragma surface shade Lambert vertex:animate addshadow nolightmap
    #pragma target 3.5

    sampler2D _MainTex;
    sampler2D_float _Positions, _Normals;
    float _Cutoff, _Frames, _Fps;
    float4 _OffsetMin, _OffsetMax, _Mirror;

    struct Input {
      float2 uv_MainTex;
      float4 colour : COLOR;  // it holds the material's own
    };

    // Unity's V runs up the image, so later frames have a lower V.
    float3 sampleLoop(sampler2D_float baked, float2 lookup, float seconds) {
      float frame = floor(seconds * _Fps);
      float2 v = lookup.y - fmod(float2(frame, frame + 1), _Frames) / _Frames;
      return lerp(tex2Dlod(baked, float4(lookup.x, v.x, 0, 0)).rgb,
                  tex2Dlod(baked, float4(lookup.x, v.y, 0, 0)).rgb, seconds * _Fps - frame);
    }

    void animate(inout appdata_full v) {
      float3 share = sampleLoop(_Positions, v.texcoord1.xy, _Time.y);
      v.vertex.xyz += _Mirror.xyz * lerp(_OffsetMin.xyz, _OffsetMax.xyz, share);
      v.normal = _Mirror.xyz * normalize(2 * sampleLoop(_Normals, v.texcoord1.xy, _Time.y) - 1);
    }

    void shade(Input IN, inout SurfaceOutput o) {
      float4 colour = IN.colour * tex2D(_MainTex, IN.uv_MainTex);
      clip(colour.a - _Cutoff);
      o.Albedo = colour.rgb;
    }
    ENDCG
  }
}
