// The browser itself must post the manifest to GitHub, so the answers are worked into it here.
const form = document.querySelector("form");
const { address, organisation, manifest } = form.elements;
const { github, webhookPath, returnPath } = form.dataset;
const stateQuery = new URL(form.action).search;
// Behind a proxy, only the browser knows the address that leads back to this server.
const here = location.origin + location.pathname.replace(/\/setup$/, "");

function warnIfLocal() {
  const local = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])(:|\/|$)/;
  document.getElementById("unreachable").hidden = !local.test(address.value);
}

function fillManifest() {
  const url = address.value.replace(/\/+$/, "").replace(new RegExp(`${webhookPath}$`), "");
  const grants = [...form.querySelectorAll("[data-permission]:checked")].map((box) => box.dataset);
  const owner = organisation.value && `/organizations/${organisation.value}`;
  form.action = `${github}${owner}/settings/apps/new${stateQuery}`;
  manifest.value = JSON.stringify({
    ...JSON.parse(manifest.value),
    // A name must be unique on its GitHub, and at most 34 characters long.
    name: `Loose Ends ${organisation.value}`.slice(0, 34).trim(),
    url,
    hook_attributes: { url: url + webhookPath },
    redirect_url: here + returnPath,
    default_permissions: Object.fromEntries(grants.map((grant) => [grant.permission, grant.level])),
    default_events: grants.flatMap((grant) => grant.events.split(" ")).filter(Boolean),
  });
}

address.value ||= here;
warnIfLocal();
address.addEventListener("input", warnIfLocal);
form.addEventListener("submit", fillManifest);
