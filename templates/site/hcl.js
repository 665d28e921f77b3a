// mdBook's highlight.js has no HCL, so this adds it and highlights those blocks again.
hljs.registerLanguage('terraform', (hljs) => {
  const interpolation = { className: 'subst', begin: /[$%]\{/, end: /\}/ };
  const escapes = [hljs.BACKSLASH_ESCAPE, { begin: /\$\$\{|%%\{/ }];
  const string = { className: 'string', begin: /"/, end: /"/, contains: [...escapes, interpolation] };
  const heredoc = hljs.END_SAME_AS_BEGIN({ className: 'string', begin: /<<-?(\w+)$/, end: /^\s*(\w+)$/ });
  const number = { className: 'number', begin: /\b\d+(\.\d+)?\b/ };
  const keywords = { $pattern: /[\w.]+/, keyword: 'for in if', literal: 'true false null' };
  Object.assign(interpolation, { keywords, contains: [string, number] });

  return {
    aliases: ['hcl', 'tf'],
    keywords,
    contains: [
      hljs.HASH_COMMENT_MODE,
      hljs.C_LINE_COMMENT_MODE,
      hljs.C_BLOCK_COMMENT_MODE,
      string,
      heredoc,
      number,
      { className: 'keyword', begin: /^ *[a-z_]+(?=( +"[^"\n]*")* *\{)/ },
      { className: 'attribute', begin: /\b[A-Za-z_][\w-]*(?= *=[^=>])/ },
      { className: 'built_in', begin: /\b[a-z][a-z0-9_]*(?=\()/ },
    ],
  };
});

document.querySelectorAll('code.language-terraform, code.language-hcl, code.language-tf').forEach((block) => {
  hljs.highlightBlock(block);
});
