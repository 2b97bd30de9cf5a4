// Messages for scripts. The page carries their translations, unless it is in English.
// What comes back is text: put it in `textContent`.

const carried = document.getElementById("words");
const { entries, forms } = carried ? JSON.parse(carried.textContent) : { entries: {} };

const { lang } = document.documentElement;

const shown = (value) => (typeof value === "number" ? value.toLocaleString(lang) : value);
const fill = (form, blanks) => form.replace(/\{(\w+)\}/g, (_, name) => shown(blanks[name]));

// The API speaks English unless it is asked, so a script that shows its words must ask.
export function inLanguage(address) {
  const url = new URL(address, location.href);
  url.searchParams.set("lang", lang);
  return url;
}

export function say(source, blanks = {}) {
  return fill(entries[source]?.[0] ?? source, blanks);
}

export function sayN(singular, plural, n, blanks = {}) {
  const translated = entries[singular]?.[forms[n < 100 ? n : 100 + (n % 100)]];
  return fill(translated ?? (n === 1 ? singular : plural), { n, ...blanks });
}
