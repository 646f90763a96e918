// node play_three.js SHOTS.json: draws each shot with three.js in headless Chromium, as a PNG with
// a clear background. A shot has `file` (a .glb, or the .json of a vertex-animation export), `clip`,
// `time`, `position`, `target`, `fov`, `size` and `picture`. Paths are in the working folder.
const fs = require('fs');
const http = require('http');
const path = require('path');
const {chromium} = require('playwright-core');

const three = path.resolve(require.resolve('three'), '../..');
const PAGE = `<script type="importmap">{"imports": {
  "three": "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/"}}</script>`;

function serve(request, response) {
  const name = path.posix.normalize(decodeURIComponent(request.url));
  const file = name.startsWith('/three/') ? three + name.slice('/three'.length) : '.' + name;
  response.setHeader('Content-Type', name.endsWith('.js') ? 'text/javascript' : 'text/html');
  if (name === '/' || name === '/favicon.ico') return response.end(PAGE);
  fs.readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
}

// These two run in the page.
async function setUp() {
  const THREE = await import('three');
  const {GLTFLoader} = await import('three/addons/loaders/GLTFLoader.js');
  const renderer = new THREE.WebGLRenderer({antialias: true, alpha: true});
  renderer.shadowMap.enabled = true;
  const load = async (file) => {
    if (file.endsWith('.json')) {
      const {loadVat} = await import(`/${file.replace('.json', '_three.js')}`);
      const vat = await loadVat(file);
      return {object: vat.object, play: (clip, time) => vat.setTime(time)};
    }
    const gltf = await new GLTFLoader().loadAsync(file);
    const mixer = new THREE.AnimationMixer(gltf.scene);
    const play = (clip, time) => {
      mixer.stopAllAction();
      if (clip < gltf.animations.length) mixer.clipAction(gltf.animations[clip]).play();
      mixer.setTime(time);
    };
    return {object: gltf.scene, play};
  };
  window.studio = {THREE, renderer, load, loaded: {}};
}

async function draw(shot) {
  const {THREE, renderer, load, loaded} = window.studio;
  const {object, play} = loaded[shot.file] ??= await load(shot.file);
  play(shot.clip, shot.time);
  object.traverse((node) => {
    node.castShadow = node.receiveShadow = true;
    node.frustumCulled = false;
  });
  const camera = new THREE.PerspectiveCamera(shot.fov, shot.size[0] / shot.size[1], 0.1, 100);
  camera.position.set(...shot.position);
  camera.lookAt(...shot.target);
  const sun = new THREE.DirectionalLight(0xffffff, 2.6);
  sun.target.position.set(...shot.target);
  sun.position.set(3, 5, 4).add(sun.target.position);
  sun.castShadow = true;
  Object.assign(sun.shadow.camera, {left: -2, right: 2, top: 2, bottom: -2});
  Object.assign(sun.shadow, {normalBias: 0.03, radius: 3});
  const sky = new THREE.HemisphereLight(0xffffff, 0xa0a0a0, 1.9);
  renderer.setSize(...shot.size);
  renderer.render(new THREE.Scene().add(object, sun, sun.target, sky), camera);
  return renderer.domElement.toDataURL().split(',')[1];
}

async function main(shots) {
  const server = http.createServer(serve);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const executablePath = process.env.PATH.split(path.delimiter)
      .map((folder) => path.join(folder, 'chromium')).find(fs.existsSync);
  const browser = await chromium.launch({executablePath, args: ['--enable-unsafe-swiftshader']});
  try {
    const page = await browser.newPage();
    page.on('console', (message) => {
      if (message.type() !== 'error' && !message.text().startsWith('THREE.')) return;
      console.error(message.text());
      process.exitCode = 1;
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.evaluate(setUp);
    for (const shot of shots) fs.writeFileSync(shot.picture, await page.evaluate(draw, shot), 'base64');
  } finally {
    await browser.close();
    server.close();
  }
}

main(JSON.parse(fs.readFileSync(process.argv[2])));
