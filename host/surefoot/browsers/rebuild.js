// Builds a traced page in this tab, with none of its scripts. What is unchanged since the last one stays.

/**
 * @typedef {[tag: string, attributes: Record<string, string>, children: (Recorded | string)[]]} Recorded
 * @typedef {{ url: string, doctype: string, root: Recorded }} RecordedDocument
 * @typedef {{ frame: string, path: number[] }} RecordedPosition
 * @typedef {{ documents: Record<string, RecordedDocument>, top: string, target: RecordedPosition | null }} Snapshot
 * @typedef {[tag: string, attributes: Record<string, string>, children: (Changed | string | null)[]]} Changed
 * @typedef {{ recorded: Recorded | string, node: Node | CSSStyleSheet, children: Built[], frame?: BuiltFrame }} Built
 * @typedef {{ doctype: string, root: Built }} BuiltFrame
 */

/** @param {string} fileOrigin Stands for `file://`, which a page from the web may not load. */
function createBuilder(fileOrigin) {
  const HTML = "http://www.w3.org/1999/xhtml";
  const NAMESPACES = new Map([
    ["svg", "http://www.w3.org/2000/svg"],
    ["math", "http://www.w3.org/1998/Math/MathML"],
  ]);
  const STATE = "__playwright_";
  // Scrolling changes these, and must not cost a new element with all that is in it.
  const PLACE = /^__playwright_(scroll_|bounding_rect)/;
  // A form's field may be named like any of these methods, and hides it then.
  const { createElementNS, createTextNode } = Document.prototype;
  const { appendChild, removeChild, replaceChild } = Node.prototype;
  const { attachShadow, setAttribute, setAttributeNS, scrollTo } = Element.prototype;

  /** @type {BuiltFrame | undefined} */
  let shown;
  /** @type {Snapshot | undefined} */
  let latest;
  /** @type {Window[]} Python names a frame by its place in here. */
  const windows = [window];

  /** @type {(work: () => unknown) => void} For what the traced browser took, and this one does not. */
  function attempt(work) {
    try {
      work();
    } catch {}
  }

  /** @type {(element: Element) => Promise<unknown>} */
  function loadOf(element) {
    return new Promise((done) => Object.assign(element, { onload: done, onerror: done }));
  }

  /** @type {(tag: string, name: string, attributes: Record<string, string>) => string | null} */
  function harmlessValue(tag, name, attributes) {
    const value = attributes[name];
    if (name.startsWith(STATE) || /^(http-equiv|srcdoc|autofocus|loading)$/i.test(name)) return null;
    if (/^i?frame$/.test(tag) && /^(src|sandbox)$/i.test(name)) return null;
    if (tag === "link" && /^rel$/i.test(name) && !/^\s*stylesheet\s*$/i.test(value)) return null;
    if (tag === "base") return value.replace(/^file:\/\//, fileOrigin);
    return /^on/i.test(name) ? "" : value;
  }

  /** @type {(recorded: Recorded) => { left: number, top: number } | undefined} */
  function scrollOf([, { __playwright_scroll_left_: left, __playwright_scroll_top_: top }]) {
    return left || top ? { left: Number(left ?? 0), top: Number(top ?? 0) } : undefined;
  }

  /** @type {(changed: Changed | string | null, before: any) => any} Null stands for what was there before. */
  function restored(changed, before) {
    if (!Array.isArray(changed)) return changed ?? before;
    const [tag, attributes, children] = changed;
    return [tag, attributes, children.map((each, at) => restored(each, before?.[2]?.[at]))];
  }

  /** @param {Snapshot} snapshot */
  async function show({ documents, top, target }) {
    /** @type {Promise<unknown>[]} */
    const loading = [];
    /** @type {(() => unknown)[]} What works only once an element is in its page. */
    let attached = [];
    /** @type {(() => unknown)[]} */
    const laidOut = [];
    /** @type {(Document | ShadowRoot)[]} */
    const roots = [];
    /** @type {Map<string, { root: Built, holders: Node[] }>} */
    const frames = new Map();

    /** @type {(page: Document, recorded: Recorded, namespace: string) => Element} */
    function create(page, [written, attributes], namespace) {
      const tag = written.toLowerCase();
      const name = tag === "script" ? "template" : namespace === HTML ? tag : written;
      /** @type {any} */
      let element = createElementNS.call(page, HTML, "span");
      attempt(() => {
        element = createElementNS.call(page, namespace, name);
      });
      for (const each of Object.keys(attributes)) {
        const value = harmlessValue(tag, each, attributes);
        if (value === null) continue;
        if (each !== "xlink:href") attempt(() => setAttribute.call(element, each, value));
        else setAttributeNS.call(element, "http://www.w3.org/1999/xlink", each, value);
      }
      if (tag === "link" && element.rel && element.href && !element.disabled) loading.push(loadOf(element));
      if (tag === "img") attached.push(() => element.complete || loading.push(loadOf(element)));

      /** @type {(name: string) => string | undefined} */
      const state = (name) => attributes[STATE + name];
      const value = state("value_");
      attached.push(
        () => value !== undefined && element.value !== value && Object.assign(element, { value }),
        () => state("checked_") && Object.assign(element, { checked: state("checked_") === "true" }),
        () => state("selected_") && Object.assign(element, { selected: state("selected_") === "true" }),
        () => state("popover_open_") && element.showPopover(),
        () => state("dialog_open_") && element[state("dialog_open_") === "modal" ? "showModal" : "show"](),
      );
      const view = /** @type {typeof window} */ (page.defaultView);
      for (const each of state("custom_elements__")?.split(",") ?? [])
        attempt(() => view.customElements.define(each, class extends view.HTMLElement {}));
      return element;
    }

    /** @type {(recorded: Recorded | string) => string} Equal for nodes that can stand for each other. */
    function markupOf(recorded) {
      if (typeof recorded === "string") return `"${recorded}`;
      const [tag, attributes, children] = recorded;
      const [first] = children;
      const isHost = typeof first === "object" && `${STATE}shadow_root_` in first[1];
      return JSON.stringify([tag, Object.entries(attributes).filter(([name]) => !PLACE.test(name)), isHost]);
    }

    /** @type {(page: Document, parent: Node, recorded: Recorded | string, old: Built | undefined, holders: Node[], namespace: string) => Built} */
    function build(page, parent, recorded, old, holders, namespace) {
      const isSame = old && (old.recorded === recorded || markupOf(old.recorded) === markupOf(recorded));
      const kept = isSame ? old : undefined;
      if (typeof recorded === "string")
        return kept ?? { recorded, node: createTextNode.call(page, recorded), children: [] };
      const [tag, attributes, children] = recorded;
      const view = /** @type {typeof window} */ (page.defaultView);
      if (`${STATE}style_sheet_` in attributes) {
        if (kept) return kept;
        const sheet = new view.CSSStyleSheet();
        sheet.replaceSync(attributes[`${STATE}style_sheet_`]);
        return { recorded, node: sheet, children: [] };
      }
      const own = NAMESPACES.get(tag) ?? namespace;
      const isRoot = `${STATE}shadow_root_` in attributes;
      const node = /** @type {Node} */ (
        kept?.node ?? (isRoot ? attachShadow.call(parent, { mode: "open" }) : create(page, recorded, own))
      );
      const scroll = scrollOf(recorded);
      if (scroll || parent === page || (kept && scrollOf(/** @type {Recorded} */ (kept.recorded))))
        laidOut.push(() =>
          Reflect.apply(scrollTo, node, [{ left: 0, top: 0, ...scroll, behavior: "instant" }]),
        );
      const inner = tag === "foreignObject" ? HTML : own;
      /** @type {Built} */
      const built = {
        recorded,
        node,
        children: children.map((each, at) => build(page, node, each, kept?.children[at], holders, inner)),
      };
      arrange(node, kept?.children ?? [], built.children, view);
      if (isRoot || parent === page) {
        const root = isRoot ? /** @type {ShadowRoot} */ (node) : page;
        const sheets = built.children.map((each) => each.node);
        root.adoptedStyleSheets = sheets.filter((each) => each instanceof view.CSSStyleSheet);
        roots.push(root);
      }
      const frame = /^i?frame$/i.test(tag) && attributes.src?.replace("/snapshot/", "");
      if (frame && documents[frame]) {
        attached.push(() => {
          const { contentDocument } = /** @type {HTMLIFrameElement} */ (node);
          built.frame = fill(/** @type {Document} */ (contentDocument), frame, kept?.frame, [
            ...holders,
            node,
          ]);
        });
      }
      return built;
    }

    /** @type {(parent: Node, before: Built[], after: Built[], view: typeof window) => void} */
    function arrange(parent, before, after, view) {
      /** @type {(built?: Built) => Node | undefined} */
      const childOf = (built) =>
        built?.node instanceof view.Node && !(built.node instanceof view.ShadowRoot) ? built.node : undefined;
      for (let at = 0; at < Math.max(before.length, after.length); at++) {
        const [old, now] = [childOf(before[at]), childOf(after[at])];
        if (old === now) continue;
        if (old && now) replaceChild.call(parent, now, old);
        else if (now) appendChild.call(parent, now);
        else if (old) removeChild.call(parent, old);
      }
    }

    /** @type {(page: Document, frame: string, old: BuiltFrame | undefined, holders: Node[]) => BuiltFrame | undefined} */
    function fill(page, frame, old, holders) {
      if (frames.has(frame)) return undefined; // A damaged trace may put a frame inside itself.
      const { doctype, root: recorded } = documents[frame];
      const kept = old?.doctype === doctype ? old.root : undefined;
      if (!kept) {
        // Only parsing sets a document's mode.
        Reflect.apply(Document.prototype.open, page, []);
        Document.prototype.writeln.call(page, doctype ? "<!doctype html>" : "");
        Document.prototype.close.call(page);
      }
      const root = build(page, page, recorded, kept, holders, HTML);
      const first = /** @type {Node} */ (Reflect.get(Document.prototype, "documentElement", page));
      if (root.node !== first) replaceChild.call(page, /** @type {Node} */ (root.node), first);
      frames.set(frame, { root, holders });
      return { doctype, root };
    }

    const old = shown;
    shown = undefined; // After a fault, nothing is kept.
    const built = fill(document, top, old, []);
    while (attached.length) {
      const now = attached;
      attached = [];
      now.forEach(attempt);
    }
    await Promise.allSettled(loading);
    for (const root of roots) {
      for (const each of Reflect.get(Object.getPrototypeOf(root), "getAnimations").call(root))
        attempt(() => each.finish());
    }
    await Promise.allSettled(roots.map((root) => "fonts" in root && root.fonts.ready));
    laidOut.forEach(attempt);
    shown = built;

    const frame = target && frames.get(target.frame);
    if (!frame) return [];
    return [...frame.holders, target.path.reduce((each, at) => each.children[at], frame.root).node];
  }

  const builder = {
    windows,
    /** @type {unknown[]} The frame elements on the way to the target, and the target. */
    way: [],
    /** @type {(snapshot: Snapshot) => Promise<number>} */
    async show(snapshot) {
      windows.length = 1;
      for (const [frame, each] of Object.entries(snapshot.documents))
        each.root = restored(each.root, latest?.documents[frame === snapshot.top ? latest.top : frame]?.root);
      latest = snapshot;
      builder.way = await show(snapshot);
      return builder.way.length;
    },
  };
  return builder;
}
