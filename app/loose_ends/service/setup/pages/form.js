// The form works without this script. The server keeps what was sent; this keeps what is not yet, but for the key.
const form = document.querySelector("form");
const button = form.querySelector("button");
const fields = [...form.querySelectorAll("select, [type=text], [type=checkbox]:enabled")];
const property = (field) => (field.type === "checkbox" ? "checked" : "value");
const UNSENT = "loose-ends-set-up";

// Behind a proxy, only the browser knows the address that leads back to this server.
form.elements.here.value = location.origin + location.pathname.replace(/\/setup$/, "");
if (form.dataset.new) form.elements.address.value = form.elements.here.value;

const unsent = JSON.parse(sessionStorage.getItem(UNSENT)) ?? {};
for (const field of fields) field[property(field)] = unsent[field.name] ?? field[property(field)];

form.addEventListener("input", () => {
  const typed = fields.map((field) => [field.name, field[property(field)]]);
  sessionStorage.setItem(UNSENT, JSON.stringify(Object.fromEntries(typed)));
});
form.addEventListener("submit", () => {
  sessionStorage.removeItem(UNSENT);
  button.disabled = true;
  if (form.elements.provider?.value) button.textContent = "Trying the model…";
});
// Going back can bring the page as it was left: the button waiting, and the key in its field.
addEventListener("pageshow", (event) => event.persisted && location.reload());
