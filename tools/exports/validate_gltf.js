// node validate_gltf.js FILE: prints Khronos's errors and warnings, and fails if there are any.
const validator = require('gltf-validator');
const bytes = new Uint8Array(require('fs').readFileSync(process.argv[2]));
validator.validateBytes(bytes).then(({issues}) => {
  const faults = issues.messages.filter((message) => message.severity <= 1);
  faults.slice(0, 10).forEach((fault) => console.error(fault.pointer, fault.message));
  console.log(`${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  process.exitCode = faults.length ? 1 : 0;
});
