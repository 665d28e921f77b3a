// Puts the types and attributes that a query names, such as `acme_gear.teeth`, before the results of mdBook's search.
(() => {
  if (!window.elasticlunr) return; // Search is turned off.
  const MOST = 12;

  const places = window.addresses.flatMap(({ name, title, description, url, attributes }) => [
    { address: name, label: title, text: description, url },
    ...attributes.map(([path, text]) => ({
      address: `${name}.${path}`,
      label: `${title} » ${path}`,
      text,
      url: `${url}#attr--${path.replaceAll('.', '--')}`,
    })),
  ]);

  // A query without `_` or `.` is a plain word, which the full text answers better.
  function find(query) {
    const asked = query.toLowerCase().replace(/^data\./, '');
    if (!/^\w+[_.][\w.]*$/.test(asked)) return [];
    const whole = places.filter(({ address }) => `.${address}`.endsWith(`.${asked}`) || address.endsWith(`_${asked}`));
    const begun = places.filter(({ address }) => address.startsWith(asked) && !address.slice(asked.length).includes('.'));
    const exact = whole.filter(({ address }) => address === asked);
    return [...new Set([...exact, ...whole, ...begun])].slice(0, MOST);
  }

  // mdBook shows `breadcrumbs` as HTML, and finds a result's URL in `doc_urls`.
  function asResult({ label, text, url }) {
    const urls = window.search.doc_urls;
    if (!urls.includes(url)) urls.push(url);
    const breadcrumbs = Object.assign(document.createElement('span'), { textContent: label }).innerHTML;
    return { ref: urls.indexOf(url), doc: { breadcrumbs, body: text } };
  }

  const { search } = elasticlunr.Index.prototype;
  elasticlunr.Index.prototype.search = function (query, options) {
    return [...find(query).map(asResult), ...search.call(this, query, options)];
  };

  // A query in the page's URL may have been answered before this script ran. mdBook searches again only for a new one.
  const bar = document.getElementById('mdbook-searchbar');
  if (bar.value && window.search.doc_urls) {
    for (const query of [`${bar.value}.`, bar.value]) {
      bar.value = query;
      bar.dispatchEvent(new KeyboardEvent('keyup'));
    }
  }
})();
