// Calls to the server. A failure becomes an error with the server's own message.
const given = /^#token=(.+)/.exec(location.hash)?.[1];
if (given !== undefined) {
  sessionStorage.setItem("token", decodeURIComponent(given));
  history.replaceState(null, "", location.pathname);
}

export const send = (method: string, path: string, body?: File | object): Promise<Response> =>
  call(method, `api/projects${path}`, body);

/** What an analysis sends to a language model. Null if the server has none. */
export const askLlm = async (): Promise<string | null> => (await (await call("GET", "api/llm")).json()).notice;

async function call(method: string, path: string, body?: File | object): Promise<Response> {
  const token = sessionStorage.getItem("token");
  const isFile = body instanceof File;
  const response = await fetch(path, {
    method,
    body: isFile ? body : JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": isFile ? "application/octet-stream" : "application/json" }),
      ...(token !== null && { Authorization: `Bearer ${token}` }),
    },
  }).catch(() => {
    throw new Error("The server does not answer. Check that kpa serve is running. Confirmed edits are saved.");
  });
  if (response.ok) return response;
  const { error }: { error?: string } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered with status ${response.status}.`);
}

export const ask = async <Answer>(...request: Parameters<typeof send>): Promise<Answer> =>
  (await send(...request)).json();
