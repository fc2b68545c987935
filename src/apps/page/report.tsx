// The report's entry point.
import { render } from "preact";
import type { PageData } from "../../report/page-data.js";
import { ReportView } from "./report-view.js";
import { ThemeButton } from "./theme-button.js";

const data: PageData = JSON.parse(document.getElementById("data")!.textContent);

render(
  <main>
    <header class="masthead">
      <h1>Key points</h1>
      <button type="button" onClick={() => window.print()}>
        Print
      </button>
      <ThemeButton />
    </header>
    <ReportView data={data} />
  </main>,
  document.getElementById("page")!,
);
