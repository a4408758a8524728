import "./no-eval.ts";
import { render } from "preact";
import { App } from "./app.tsx";
import { keepFocus } from "./shell/keep-focus.ts";
import { applyTheme } from "./shell/theme.ts";

applyTheme();
keepFocus();
render(<App />, document.body);
