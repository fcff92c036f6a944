// Records all input, with the time at which it came.
window.inputs = [];
window.keysDown = new Set();
for (const type of ['keydown', 'keyup', 'mousedown', 'mouseup', 'dblclick', 'wheel']) {
  const record = ({ key, code, button, ctrlKey, shiftKey, clientX: x, clientY: y, deltaX, deltaY }) => {
    if (type === 'keydown') window.keysDown.add(code);
    if (type === 'keyup') window.keysDown.delete(code);
    window.inputs.push({ type, key, code, button, ctrlKey, shiftKey, x, y, deltaX, deltaY, at: Date.now() });
  };
  addEventListener(type, record, { capture: true });
}
addEventListener('contextmenu', (event) => event.preventDefault());
