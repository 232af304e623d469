import * as vscode from "vscode";
import { type Executable, LanguageClient } from "vscode-languageclient/node";

/** What the server answers when a lens is clicked. */
interface Page {
  title: string;
  html: string;
}

let client: LanguageClient | undefined;
let panel: vscode.WebviewPanel | undefined;

export async function activate(): Promise<void> {
  const settings = vscode.workspace.getConfiguration("gdl-analyze");
  const path = settings.get("path", "gdl-analyze");
  client = new LanguageClient("gdl-analyze", "GDL Analyze", server(path, settings.get<unknown>("effort")), {
    documentSelector: ["file", "untitled"].flatMap((scheme) => ["gdl", "gdl-infix"].map((language) => ({ scheme, language }))),
    initializationOptions: { showsPages: true },
    middleware: {
      async executeCommand(command, args, next) {
        const page = (await next(command, args)) as Page | null | undefined;
        if (page) {
          show(page);
        }
      },
    },
  });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(`'${path}' did not start. Install gdl-analyze, or give its place in the setting gdl-analyze.path.`);
  }
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.stop();
  }
}

function server(path: string, effort: unknown): Executable {
  // A folder may bring its own settings, so only a number is passed on.
  const args = ["lsp", "--effort", String(typeof effort === "number" && effort > 0 ? effort : 1)];
  if (path.endsWith(".jar")) {
    return { command: "java", args: ["-jar", path, ...args] };
  }
  // On Windows the launcher is a batch file, which only a shell can run.
  return process.platform === "win32" ? { command: `"${path}"`, args, options: { shell: true } } : { command: path, args };
}

/** One panel serves every play. The page has its own policy, which lets it load nothing. */
function show(page: Page): void {
  if (!panel) {
    panel = vscode.window.createWebviewPanel("gdl-analyze", page.title, vscode.ViewColumn.Beside, { enableScripts: true, localResourceRoots: [] });
    panel.onDidDispose(() => {
      panel = undefined;
    });
  }
  panel.title = page.title;
  panel.webview.html = page.html;
  panel.reveal();
}
