// Unpacks what bundle.py packed.

async function unpack(element) {
  const text = atob(element.textContent);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const facts = JSON.parse(new TextDecoder().decode(bytes.subarray(4, at)));
  const tables = {};
  for (const [name, { columns, rows }] of Object.entries(facts.tables)) {
    const kept = bytes.subarray(at, (at += 4 * columns.length));
    tables[name] = { rows };
    columns.forEach((column, index) => {
      const values = (tables[name][column] = new Int32Array(rows));
      for (let plane = 0; plane < 4; plane++) {
        if (kept[4 * index + plane]) addPlane(values, bytes.subarray(at, (at += rows)), 8 * plane);
      }
      undoZigzag(values, !facts.plain.includes(column));
    });
  }
  return { facts, tables };
}

function addPlane(values, plane, shift) {
  for (let i = 0; i < values.length; i++) values[i] |= plane[i] << shift;
}

function undoZigzag(values, summed) {
  for (let i = 0, before = 0; i < values.length; i++) {
    values[i] = before + ((values[i] >>> 1) ^ -(values[i] & 1));
    if (summed) before = values[i];
  }
}

/** How many of the first `length` sorted values, given by `valueAt`, are at most `value`. */
function countUpTo(length, valueAt, value) {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (valueAt(middle) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function lastAt(sorted, value) {
  return countUpTo(sorted.length, (i) => sorted[i], value) - 1;
}
