// The kinds of box that a page is made of, as far as they decide which text is about which element.

const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal, .dialog";
const FRAME_OF_THE_PAGE = setOf("banner complementary contentinfo navigation");
// What is said inside one of these is not about what follows it.
const CLOSED_BOXES = `section, fieldset, details, aside, nav, main, footer, form, table, ul, ol, ${DIALOGS}`;
const BUTTONS = `button, [role=button], [role=menuitem], .btn, ${BUTTON_INPUTS}`;
const FORM_FIELDS = "input:not([type=search i]), select, textarea";
const MOST_PIECES_IN_A_BOX = 12;
const MOST_SIBLINGS_READ = 6;

/** @type {(element: Element) => number} */
const pieceCountOf = (element) => spanOf(element)[1] - spanOf(element)[0];

/** @type {(element: Element) => string[]} */
const textsIn = (element) => [...shownPieces(...spanOf(element))].map(({ text }) => text);

/** @type {(text: string) => boolean} */
const isReadable = (text) => /[\p{L}\p{N}]/u.test(text);

/** @type {(element: Element) => boolean} */
const isInDialog = perPass((element) => {
  const parent = parentOf(element);
  return parent !== null && (fits(parent, DIALOGS) || isInDialog(parent));
});

/** @type {(owner: Element, box: Element, selector: string) => boolean} Whether something in the box holds it. */
function isHeldBy(owner, box, selector) {
  const holder = closestFitting(owner, selector);
  return holder !== null && (holder === box || isInside(holder, box));
}
