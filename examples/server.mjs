// A memory system behind the protocol of docs/http.md. It needs Node.js 20, and no package.
//
//   node server.mjs 8377
//   pytest --memory-system=http://127.0.0.1:8377 --memory-check

import { createHash, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

// Put your own system here. This one ranks turns by the words that they share with the question.
class Memory {
  notes = [];

  async add({ at, turns }) {
    for (const { id, speaker, content } of turns) {
      const recall = { text: `${speaker}: ${content}`, sources: [id], at };
      this.notes.push({ recall, words: wordsOf(content) });
    }
  }

  async search({ text, k }) {
    const asked = [...wordsOf(text)];
    return this.notes
      .map(({ recall, words }) => ({ ...recall, score: asked.filter((w) => words.has(w)).length }))
      .sort((a, b) => b.score - a.score)
      .slice(0, k);
  }

  async dump() {
    return this.notes.map(({ recall }) => recall);
  }

  async erase() {
    this.notes = [];
  }
}

const wordsOf = (text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

const TOKEN = process.env.MEMOPS_SERVER_TOKEN;
const LEASE_SECONDS = 300;
const scopes = new Map();

const refusal = (status, message) => Object.assign(new Error(message), { status });

// A scope that is not open is an error. Treating it as empty would turn a restart into a score.
function find(scope) {
  if (!scopes.has(scope)) throw refusal(404, `the scope ${scope} is not open.`);
  const { memory, expiry } = scopes.get(scope);
  expiry.refresh();
  return memory;
}

const routes = new Map(
  Object.entries({
    "/v1/hello": () => ({ protocol: 1 }),
    "/v1/open": ({ scope }) => {
      if (scopes.has(scope)) throw refusal(409, `the scope ${scope} is open already.`);
      const expiry = setTimeout(() => scopes.delete(scope), LEASE_SECONDS * 1000);
      scopes.set(scope, { memory: new Memory(), expiry });
      return { methods: ["dump", "erase"], lease: LEASE_SECONDS };
    },
    "/v1/add": async ({ scope, session }) => void (await find(scope).add(session)),
    "/v1/search": async ({ scope, query }) => ({ recalls: await find(scope).search(query) }),
    "/v1/dump": async ({ scope }) => ({ recalls: await find(scope).dump() }),
    "/v1/erase": async ({ scope }) => void (await find(scope).erase()),
    "/v1/renew": ({ scope }) => void find(scope),
    "/v1/close": ({ scope }) => {
      clearTimeout(scopes.get(scope)?.expiry);
      scopes.delete(scope);
    },
  }),
);

function admits({ authorization = "" }) {
  const digest = (text) => createHash("sha256").update(text).digest();
  return !TOKEN || timingSafeEqual(digest(authorization), digest(`Bearer ${TOKEN}`));
}

async function reply(request) {
  if (request.headers.origin) throw refusal(403, "web pages are not served.");
  if (!admits(request.headers)) throw refusal(401, "the token is missing or wrong.");
  if (request.method !== "POST" || !routes.has(request.url)) throw refusal(404, "no such route.");
  return (await routes.get(request.url)(await json(request))) ?? {};
}

const server = createServer(async (request, response) => {
  const [status, body] = await reply(request).then(
    (body) => [200, body],
    (error) => [error.status ?? 500, { error: { message: error.message } }],
  );
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
});

server.listen(Number(process.argv[2] ?? 8377), "127.0.0.1", () => {
  console.log(`Serving at http://127.0.0.1:${server.address().port}`);
});
