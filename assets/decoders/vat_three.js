// Plays a Pelage vertex-animation export in three.js, with the mesh's own materials.
//
//   const vat = await loadVat('flag.json');
//   scene.add(vat.object);
//   renderer.setAnimationLoop((ms) => { vat.setTime(ms / 1000); renderer.render(scene, camera); });
import * as THREE from 'three';
import {EXRLoader} from 'three/addons/loaders/EXRLoader.js';
import {GLTFLoader} from 'three/addons/loaders/GLTFLoader.js';

// EXRLoader puts the bottom row first, so V runs up the image.
const DECLARATIONS = `
attribute vec2 vatLookup;
uniform highp sampler2D vatPositions, vatNormals;
uniform vec3 vatLeast, vatMost;
uniform float vatFrame, vatFrames;

vec3 sampleLoop(highp sampler2D baked) {
  vec2 v = 1.0 - vatLookup.y - mod(floor(vatFrame) + vec2(0, 1), vatFrames) / vatFrames;
  return mix(texture2D(baked, vec2(vatLookup.x, v.x)).rgb,
             texture2D(baked, vec2(vatLookup.x, v.y)).rgb, fract(vatFrame));
}
`;

function animate(material, uniforms) {
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = DECLARATIONS + shader.vertexShader
        .replace('#include <beginnormal_vertex>',
                 '$&\nobjectNormal = normalize(2.0 * sampleLoop(vatNormals) - 1.0);')
        .replace('#include <begin_vertex>',
                 '$&\ntransformed += mix(vatLeast, vatMost, sampleLoop(vatPositions));');
  };
  return material;
}

export async function loadVat(address) {
  const url = new URL(address, location.href);
  const vat = await (await fetch(url)).json();
  const beside = (name) => new URL(encodeURIComponent(name), url).href;
  const loadTexture = async (name) => {
    const texture = await new EXRLoader().setDataType(THREE.FloatType).loadAsync(beside(name));
    texture.minFilter = texture.magFilter = THREE.NearestFilter;
    return {value: texture};
  };
  const vector = (numbers) => new THREE.Vector3(...numbers);
  const [gltf, vatPositions, vatNormals] = await Promise.all([
    new GLTFLoader().loadAsync(beside(vat.mesh)),
    loadTexture(vat.position_texture),
    loadTexture(vat.normal_texture),
  ]);
  const uniforms = {
    vatPositions,
    vatNormals,
    vatLeast: {value: vector(vat.offset_range.min)},
    vatMost: {value: vector(vat.offset_range.max)},
    vatFrame: {value: 0},
    vatFrames: {value: vat.frames},
  };
  const bounds = new THREE.Box3(vector(vat.bounds.min), vector(vat.bounds.max));
  gltf.scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    mesh.geometry.setAttribute('vatLookup', mesh.geometry.getAttribute('uv1'));
    mesh.geometry.boundingBox = bounds;
    mesh.geometry.boundingSphere = bounds.getBoundingSphere(new THREE.Sphere());
    animate(mesh.material, uniforms);
    mesh.customDepthMaterial = animate(new THREE.MeshDepthMaterial(), uniforms);
  });
  const setTime = (seconds) => {
    uniforms.vatFrame.value = THREE.MathUtils.euclideanModulo(seconds * vat.fps, vat.frames);
  };
  return {object: gltf.scene, setTime};
}
