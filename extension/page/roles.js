// ARIA roles. Where browsers and Playwright differ, this follows Playwright: its code must find the element.

/** @type {(words: string) => Set<string>} */
const setOf = (words) => new Set(words.trim().split(/\s+/));

const CONTROL_ROLES = setOf(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio
  option radio searchbox slider spinbutton switch tab textbox treeitem`);
const LANDMARK_ROLES = setOf(`alertdialog banner complementary contentinfo dialog form main menu menubar
  navigation region search tablist tabpanel toolbar`);
const UNNAMED_ROLES = setOf(`caption code definition deletion emphasis generic insertion mark paragraph
  presentation strong subscript superscript term time`);
const KNOWN_ROLES = setOf(`alert application article blockquote cell columnheader directory document feed
  figure grid gridcell group heading img list listitem log marquee math meter none note progressbar radiogroup
  row rowgroup rowheader scrollbar separator status table timer tooltip tree treegrid`)
  .union(CONTROL_ROLES)
  .union(LANDMARK_ROLES)
  .union(UNNAMED_ROLES);

/** The tags that can have each role without a `role` attribute. */
const TAGS_BY_ROLE = new Map(
  Object.entries({
    article: "article",
    banner: "header",
    blockquote: "blockquote",
    button: "button,input",
    caption: "caption",
    cell: "td",
    checkbox: "input",
    code: "code",
    columnheader: "th",
    combobox: "select,input",
    complementary: "aside",
    contentinfo: "footer",
    definition: "dd",
    deletion: "del",
    dialog: "dialog",
    document: "html",
    emphasis: "em",
    figure: "figure",
    form: "form",
    gridcell: "td",
    group: "details,fieldset,optgroup",
    heading: "h1,h2,h3,h4,h5,h6",
    img: "img,svg",
    insertion: "ins",
    link: "a,area",
    list: "ul,ol,menu",
    listbox: "select,datalist",
    listitem: "li",
    main: "main",
    mark: "mark",
    math: "math",
    meter: "meter",
    navigation: "nav",
    option: "option",
    paragraph: "p",
    progressbar: "progress",
    radio: "input",
    region: "section",
    row: "tr",
    rowgroup: "thead,tbody,tfoot",
    rowheader: "th",
    search: "search",
    searchbox: "input",
    separator: "hr",
    slider: "input",
    spinbutton: "input",
    status: "output",
    strong: "strong",
    subscript: "sub",
    superscript: "sup",
    table: "table",
    term: "dfn,dt",
    textbox: "textarea,input",
    time: "time",
  }),
);
const ROLE_BY_TAG = new Map(
  [...TAGS_BY_ROLE].flatMap(([role, tags]) => tags.split(",").map((tag) => [tag, role])),
);

/** @type {Record<string, string>} */
const ROLE_BY_INPUT_TYPE = {
  button: "button",
  checkbox: "checkbox",
  file: "button",
  hidden: "",
  image: "button",
  number: "spinbutton",
  radio: "radio",
  range: "slider",
  reset: "button",
  search: "searchbox",
  submit: "button",
};
const SECTIONING = `:is(article, aside, main, nav, section):not([role]),
  [role=article], [role=complementary], [role=main], [role=navigation], [role=region]`;
const EXPLICITLY_NAMED = "[aria-label], [aria-labelledby]";
const GLOBAL_ARIA = [
  ...setOf(`atomic busy controls current describedby details dropeffect flowto grabbed hidden keyshortcuts live
    owns relevant roledescription`),
]
  .map((name) => `[aria-${name}]`)
  .join();
const TAKES_FOCUS = "a[href], area[href], button, details, input:not([hidden]), select, textarea";
const REFUSES_A_LABEL = UNNAMED_ROLES.difference(setOf("definition mark term time"));
const ACTS_WITHOUT_A_ROLE = `a, summary, [onclick], ${TYPED_INTO}`;
/** The parents from which each tag inherits being presentational. */
const WHOLES_BY_PART = new Map(
  Object.entries({
    "dd dt": "dl div",
    div: "dl",
    li: "ol ul",
    "thead tbody tfoot": "table",
    tr: "table thead tbody tfoot",
    "td th": "tr",
  }).flatMap(([parts, wholes]) => parts.split(" ").map((part) => [part, setOf(wholes)])),
);

/** @type {(role: string) => boolean} */
const isPresentational = (role) => role === "none" || role === "presentation";

/** @type {(element: Element) => string} The first known word of its `role`. */
function statedRole(element) {
  const words = attributeOf(element, "role");
  if (words === "") return "";
  const roles = words.split(" ").map((word) => word.trim().toLowerCase());
  return roles.find((role) => KNOWN_ROLES.has(role)) ?? "";
}

/** @type {(element: Element, role: string) => boolean} What takes focus or has a global ARIA attribute does. */
function resistsPresentation(element, role) {
  if (fits(element, GLOBAL_ARIA) || (!REFUSES_A_LABEL.has(role) && fits(element, EXPLICITLY_NAMED)))
    return true;
  const hasTabIndex = hasAttribute(element, "tabindex") && !Number.isNaN(+attributeOf(element, "tabindex"));
  return (hasTabIndex || fits(element, TAKES_FOCUS)) && !fits(element, ":disabled:not(fieldset)");
}

/** @type {(whole: Element) => string} The presentational role that a list or table hands to its parts, or "". */
const roleHandedDownBy = perPass((whole) => {
  const role = statedRole(whole);
  return isPresentational(role) && !resistsPresentation(whole, role) ? role : inheritedRole(whole);
});

/** @type {(part: Element) => string} */
function inheritedRole(part) {
  const wholes = WHOLES_BY_PART.get(tagOf(part));
  const whole = wholes && parentOf(part);
  return whole && wholes.has(tagOf(whole)) ? roleHandedDownBy(whole) : "";
}

/** @type {(element: Element) => boolean} Whether the nearest table, from here up, is a grid. */
const isInGrid = perPass((element) => {
  if (tagOf(element) === "table") return statedRole(element).endsWith("grid");
  const parent = parentOf(element);
  return parent !== null && isInGrid(parent);
});

/** @type {(input: HTMLInputElement) => string} */
function inputRole(input) {
  if (input.list && ["email", "search", "tel", "text", "url"].includes(input.type)) return "combobox";
  return ROLE_BY_INPUT_TYPE[input.type] ?? "textbox";
}

/** @type {(header: Element) => string} */
function headerCellRole(header) {
  const scope = attributeOf(header, "scope");
  if (/^(row|col)(group)?$/.test(scope)) return scope.startsWith("row") ? "rowheader" : "columnheader";
  const beside = [previousElementOf(header), nextElementOf(header)].filter((cell) => cell !== null);
  if (!beside.length && fits(header, "tr > *") && header.closest("table")?.rows.length === 1) return "";
  const besideData = beside.some(
    (cell) => tagOf(cell) === "td" && (textContentOf(cell).trim() || firstElementIn(cell)),
  );
  return besideData ? "rowheader" : "columnheader";
}

/** @type {(element: Element) => string} */
function implicitRole(element) {
  const tag = tagOf(element);
  const role = ROLE_BY_TAG.get(tag) ?? "";
  switch (tag) {
    case "a":
    case "area":
      return hasAttribute(element, "href") ? role : "";
    case "header":
    case "footer":
      return ancestorFitting(element, SECTIONING) ? "" : role;
    case "form":
    case "section":
      return fits(element, EXPLICITLY_NAMED) ? role : "";
    case "img": {
      const isBlank = fits(element, `[alt=""]:is([title=""], :not([title]))`);
      return isBlank && !resistsPresentation(element, role) ? "presentation" : role;
    }
    case "input":
      return inputRole(/** @type {HTMLInputElement} */ (element));
    case "select": {
      const { multiple, size } = /** @type {HTMLSelectElement} */ (element);
      return multiple || size > 1 ? "listbox" : "combobox";
    }
    case "td":
      return isInGrid(element) ? "gridcell" : "cell";
    case "th":
      return headerCellRole(element);
    default:
      return role;
  }
}

/** @type {(element: Element) => string} The role, or "" for none. */
const roleOf = perPass((element) => {
  const stated = statedRole(element);
  if (stated && !isPresentational(stated)) return stated;
  const own = implicitRole(element);
  const implicit = own && (inheritedRole(element) || own);
  return stated && !resistsPresentation(element, implicit) ? stated : implicit;
});

/** @type {(element: Element) => boolean} */
const isAriaHidden = perPass((element) => {
  const parent = parentOf(element);
  return (
    attributeOf(element, "aria-hidden").toLowerCase() === "true" || (parent !== null && isAriaHidden(parent))
  );
});

/** @type {(element: Element) => boolean} Whether it or an ancestor has no display, or is left out of the slots. */
const isLeftOut = perPass((element) => {
  const parent = parentOf(element);
  if (styleOf(element).display === "none") return true;
  if (!parent) return false;
  return (parent === parentNodeOf(element) && !!openRootOf(parent) && !slotOf(element)) || isLeftOut(parent);
});

/** @type {(text: Text) => boolean} */
function takesRoom(text) {
  const range = new Range();
  range.selectNode(text);
  const { width, height } = range.getBoundingClientRect();
  return width > 0 && height > 0;
}

/** @type {(element: Element) => boolean} Whether assistive technology, and so a role locator, sees it. */
const isExposed = perPass((element) => {
  if (checkVisibility(element, { visibilityProperty: true })) return !isAriaHidden(element);
  // What has no box of its own may still be there.
  if (fits(element, "slot, select option")) return !isAriaHidden(element) && !isLeftOut(element);
  return (
    styleOf(element).display === "contents" &&
    childNodesOf(element).some((child) =>
      isElement(child) ? isExposed(child) : isText(child) && takesRoom(child),
    )
  );
});

/** @type {(element: Element) => boolean} Whether it is there to be clicked or filled. */
const isControl = perPass(
  (element) => CONTROL_ROLES.has(roleOf(element)) || fits(element, ACTS_WITHOUT_A_ROLE),
);

/** @type {(host: Element) => Element | null} The control in a component such as <x-button>. */
const controlWrappedBy = perPass((host) => {
  const shadow = openRootOf(host);
  const controls = shadow ? childrenOf(shadow).filter(isControl) : [];
  return controls.length === 1 ? controls[0] : null;
});
