// Messages for scripts. The page carries their translations, unless it is in English.
// What comes back is text: put it in `textContent`.

const carried = document.getElementById("words");
const { entries, forms } = carried ? JSON.parse(carried.textContent) : { entries: {} };

const fill = (form, blanks) => form.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

export function say(source, blanks = {}) {
  return fill(entries[source]?.[0] ?? source, blanks);
}

export function sayN(singular, plural, n, blanks = {}) {
  const translated = entries[singular]?.[forms[n < 100 ? n : 100 + (n % 100)]];
  return fill(translated ?? (n === 1 ? singular : plural), { n, ...blanks });
}
