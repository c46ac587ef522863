// Runs both versions of the shop. It finds elements by tag alone, so that the redesign shares no
// hooks with the old markup that a locator could lean on.

const PRODUCTS = [
  { id: "phone", name: "Aria Phone", blurb: "6.1-inch screen, two-day battery", price: 699 },
  { id: "laptop", name: "Nimbus Laptop", blurb: "14 inches and just under a kilo", price: 1299 },
  { id: "tablet", name: "Slate Tablet", blurb: "Paper-like display, pen included", price: 449 },
  { id: "headphones", name: "Hush Headphones", blurb: "Cancels noise for 40 hours", price: 199 },
  { id: "watch", name: "Tempo Watch", blurb: "Tracks runs, swims and sleep", price: 249 },
  { id: "camera", name: "Vista Camera", blurb: "24 megapixels in a coat pocket", price: 549 },
];

const query = new URLSearchParams(location.search);
const cart = JSON.parse(sessionStorage.getItem("cart") ?? "[]");

const dollars = (amount) => `$${amount.toLocaleString("en-US")}`;
const inMain = (selector) => document.querySelector(`main ${selector}`);
const productsInCart = () => cart.map((id) => PRODUCTS.find((product) => product.id === id));

function saveCart() {
  sessionStorage.setItem("cart", JSON.stringify(cart));
  document.querySelector('header a[href="/cart"]').textContent = `Cart (${cart.length})`;
}

/** Adds a copy of the page's template for the product, and returns it. */
function addRow(product) {
  const template = inMain("template");
  const uid = Math.random().toString(36).slice(2, 8);
  const values = { ...product, price: dollars(product.price), uid };
  const markup = template.innerHTML.replace(/{(\w+)}/g, (_, key) => values[key]);
  template.insertAdjacentHTML("beforebegin", markup);
  return template.previousElementSibling;
}

function showTotal() {
  inMain("data").textContent = dollars(productsInCart().reduce((sum, product) => sum + product.price, 0));
  if (cart.length === 0) showNothingHere();
}

function showNothingHere() {
  inMain("> p[hidden]").hidden = false;
  inMain("> div").remove();
}

function showCatalogue() {
  const wanted = (query.get("q") ?? "").trim();
  document.querySelector('input[type="search"]').value = wanted;
  const found = PRODUCTS.filter((product) => product.name.toLowerCase().includes(wanted.toLowerCase()));
  if (inMain("template").dataset.sort === "price") found.sort((a, b) => a.price - b.price);
  for (const product of found) {
    addRow(product).querySelector("button").onclick = () => {
      cart.push(product.id);
      saveCart();
    };
  }
  if (found.length === 0) showNothingHere();
}

function showCart() {
  for (const product of productsInCart()) {
    const row = addRow(product);
    row.querySelector("button").onclick = () => {
      cart.splice(cart.indexOf(product.id), 1);
      row.remove();
      saveCart();
      showTotal();
    };
  }
  showTotal();
}

function showCheckout() {
  for (const product of productsInCart()) addRow(product);
  inMain('input[name="items"]').value = cart.join(",");
  showTotal();
}

function showConfirmation() {
  inMain("data").textContent = query.get("order");
  if (query.has("order")) cart.length = 0;
  else showNothingHere();
}

const PAGES = {
  "/": showCatalogue,
  "/cart": showCart,
  "/checkout": showCheckout,
  "/confirmation": showConfirmation,
};
PAGES[location.pathname]();
saveCart();
