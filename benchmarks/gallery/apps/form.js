// What the four forms share: their choices, their defaults and the request that submits them.
import "./page.css";

export const CITIES = ["Berlin", "Lima", "Lisbon", "Lismore", "London", "Oslo"];
export const SIZES = ["Small", "Medium", "Large"];
export const COLOURS = ["Red", "Green", "Blue", "Yellow"];
export const SHIPPING = ["Standard", "Express", "Pickup"];
export const ACTIONS = ["Duplicate", "Archive", "Share"];
export const CUSTOMERS = Array.from({ length: 1000 }, (_, index) => `Customer ${index + 1}`);
export const INVOICES = [120, 75, 310, 48].map((total, index) => ({ number: `INV-${index + 1}`, total }));

export const DEFAULTS = {
  text: "",
  autocomplete: "",
  select: "Medium",
  tags: [],
  date: "2024-03-05",
  slider: 50,
  switch: false,
  radio: "Standard",
  upload: [],
  menu: [],
  modal: "",
  list: "",
  table: [],
};

export const describeFile = (file) => `${file.name}, ${file.size} bytes`;

export async function send(values) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("/orders", { method: "POST", headers, body: JSON.stringify(values) });
  return response.ok ? "Saved" : "Not saved";
}
