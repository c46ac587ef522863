// A constructed style sheet is not subject to the page's content security policy, as a <style> is.
// Sizes are in px because rem would follow the page.

const OVERLAY_STYLES = `
:host { all: initial !important; display: contents !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }

.layer {
  --accent: #0d9488; --strong: #4ade80; --fair: #fbbf24; --weak: #fb7185; --muted: #a3b1b5;
  position: fixed; inset: 0; width: auto; height: auto; margin: 0; padding: 0; border: 0;
  overflow: hidden; background: none; pointer-events: none; direction: ltr;
  color: #f1f5f5; font: 13px/1.45 system-ui, sans-serif;
}

.box {
  position: absolute; border-radius: 3px; background: #14b8a626;
  box-shadow: 0 0 0 2px var(--accent), 0 0 0 3px #ffffffb3;
}
.box.match { --accent: #d97706; background: #f59e0b2e; }
.tag {
  position: absolute; left: -2px; bottom: calc(100% + 5px); width: max-content; max-width: 300px;
  padding: 2px 7px; border-radius: 4px; background: #0f766e; font-size: 12px; overflow-wrap: anywhere;
}
.box.numbered { --accent: #d97706; background: none; }
.box.numbered.current { background: #f59e0b2e; box-shadow: 0 0 0 3px var(--accent), 0 0 0 4px #ffffffb3; }
.box.numbered .tag { bottom: calc(100% - 4px); left: -10px; padding: 0 6px; background: #b45309; font-weight: 700; }
.box.numbered.high .tag { top: calc(100% - 4px); }
.tag:empty { display: none; }
.box.high .tag { bottom: auto; top: min(100% + 5px, 50vh); }
.box.far:not(.numbered) .tag { left: auto; right: -2px; }

.banner {
  position: absolute; left: 50%; top: 0; translate: -50%; padding: 3px 14px 4px; border-radius: 0 0 8px 8px;
  background: #0369a1; font-size: 12px; font-weight: 600; box-shadow: 0 0 0 1px #ffffffb3;
}
.banner:empty { display: none; }

.card {
  position: absolute; right: 16px; bottom: 16px; width: 380px; max-width: calc(100% - 32px);
  border: 1px solid #ffffff29; border-radius: 12px; background: #142022;
  box-shadow: 0 10px 30px #0005; overflow: hidden;
}
.card.left { right: auto; left: 16px; }
.card:has(.outcome) { pointer-events: auto; user-select: none; }
.outcome { display: grid; gap: 9px; padding: 12px 14px; border-bottom: 1px solid #ffffff1f; }
.row { display: flex; align-items: center; gap: 9px; min-width: 0; }
.name { flex: 1; font-weight: 600; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.note { flex: 1; color: var(--muted); font-size: 12px; }
.warning { color: var(--fair); font-size: 12px; overflow-wrap: anywhere; }
.code {
  max-height: 140px; overflow: auto; padding: 7px 9px; border-radius: 7px; background: #ffffff14;
  font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace;
}
.call { display: inline-block; overflow-wrap: anywhere; }
.strong { --grade: var(--strong); } .fair { --grade: var(--fair); } .weak { --grade: var(--weak); }
.chances { color: var(--muted); font-size: 12px; }
.ordinary, .percent { display: inline; font-size: 15px; font-weight: 700; }
.percent { color: var(--grade); }
.button { padding: 3px 10px; border-radius: 6px; background: #ffffff1f; font-size: 12px; cursor: pointer; }
.button:hover { background: #ffffff38; }
.keys { display: flex; flex-wrap: wrap; gap: 4px 14px; padding: 8px 14px; color: var(--muted); font-size: 12px; }
.keys .row { gap: 5px; }
.key { color: #f1f5f5; font-weight: 600; }
`;
