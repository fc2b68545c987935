// The review app's entry point. The address after "#" names the open project.
import { render, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ThemeButton } from "../theme-button.js";
import { Home } from "./home.js";
import { ProjectView } from "./project-view.js";

const openProject = (): string | undefined => /^#\/([\da-f-]+)$/.exec(location.hash)?.[1];

function App(): VNode {
  const [id, setId] = useState(openProject);
  useEffect(
    () =>
      addEventListener("hashchange", () =>
        location.hash.startsWith("#token=") ? location.reload() : setId(openProject()),
      ),
    [],
  );
  return (
    <main>
      <header class="masthead">
        <h1>Key point review</h1>
        {id && <a href="#/">All files</a>}
        <ThemeButton />
      </header>
      {id ? <ProjectView key={id} id={id} /> : <Home />}
    </main>
  );
}

render(<App />, document.getElementById("page")!);
