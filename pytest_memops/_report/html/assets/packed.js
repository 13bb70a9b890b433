// The data that the page carries, as gzipped JSON in base64.

export function unpack(id) {
  const binary = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let n = 0; n < binary.length; n++) bytes[n] = binary.charCodeAt(n);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

let contexts;

/** The memories of a row's context, or undefined if the page had no room for them. */
export async function contextOf(rowNumber) {
  contexts ??= unpack("packed-contexts"); // they are most of the page, so they wait until needed
  const { lines, memories, of_rows } = await contexts;
  return of_rows[rowNumber]?.map((number) => ({
    at: memories[number].at,
    text: memories[number].lines.map((line) => lines[line]).join("\n"),
  }));
}
