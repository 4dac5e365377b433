// This file is the knowledge base. `npm run conformance` checks each quotation against the text of its source.
// last_updated is null where the source does not say.

export const SOURCES = {
  RFC3986: {
    title: 'RFC 3986: Uniform Resource Identifier (URI): Generic Syntax (IETF STD 66)',
    url: 'https://www.rfc-editor.org/rfc/rfc3986.html',
    last_updated: 'January 2005',
  },
  RFC3987: {
    title: 'RFC 3987: Internationalized Resource Identifiers (IRIs)',
    url: 'https://www.rfc-editor.org/rfc/rfc3987.html',
    last_updated: 'January 2005',
  },
  'WHATWG-URL': {
    title: 'URL Standard (WHATWG Living Standard)',
    url: 'https://url.spec.whatwg.org/',
    last_updated: '2026-07-02',
  },
  RFC9110: {
    title: 'RFC 9110: HTTP Semantics',
    url: 'https://www.rfc-editor.org/rfc/rfc9110.html',
    last_updated: 'June 2022',
  },
  'WHATWG-HTML': {
    title: 'HTML Standard (WHATWG Living Standard)',
    url: 'https://html.spec.whatwg.org/multipage/',
    last_updated: null,
  },
  'G-URL': {
    title: 'URL structure best practices for Google Search',
    url: 'https://developers.google.com/search/docs/crawling-indexing/url-structure',
    last_updated: '2025-12-10',
    retrieved: '2026-07-08',
  },
  'G-LINKS': {
    title: 'Link best practices for Google',
    url: 'https://developers.google.com/search/docs/crawling-indexing/links-crawlable',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-CANONICAL': {
    title: 'How to specify a canonical URL with rel="canonical" and other methods',
    url: 'https://developers.google.com/search/docs/crawling-indexing/consolidate-duplicate-urls',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-HREFLANG': {
    title: 'Tell Google about localized versions of your page',
    url: 'https://developers.google.com/search/docs/specialty/international/localized-versions',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-SITEMAP': {
    title: 'Build and submit a sitemap',
    url: 'https://developers.google.com/search/docs/crawling-indexing/sitemaps/build-sitemap',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-ECOM-URL': {
    title: 'Designing a URL structure for ecommerce websites',
    url: 'https://developers.google.com/search/docs/specialty/ecommerce/designing-a-url-structure-for-ecommerce-sites',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-CRAWL-ERRORS': {
    title: 'Troubleshoot Google Search crawling errors',
    url: 'https://developers.google.com/search/docs/crawling-indexing/troubleshoot-crawling-errors',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-SITEMOVE': {
    title: 'How to move a site',
    url: 'https://developers.google.com/search/docs/crawling-indexing/site-move-with-url-changes',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-REDIRECTS': {
    title: 'Redirects and Google Search',
    url: 'https://developers.google.com/search/docs/crawling-indexing/301-redirects',
    last_updated: null,
    retrieved: '2026-07-08',
  },
  'G-NOINDEX': {
    title: 'Block Search indexing with noindex',
    url: 'https://developers.google.com/search/docs/crawling-indexing/block-indexing',
    last_updated: null,
    retrieved: '2026-07-08',
  },
} as const;

export const PASSAGES = {
  'limited-character-set': {
    source: 'RFC3986',
    section: '2. Characters',
    quote:
      'A URI is composed from a limited set of characters consisting of digits, letters, and a few graphic symbols.',
  },
  'disallowed-printable-ascii': {
    source: 'RFC3987',
    section: '3.1 Mapping of IRIs to URIs',
    quote:
      'the printable characters in US-ASCII that are not allowed in URIs, namely "<", ">", \'"\', space, "{", "}", "|", "\\", "^", and "`"',
  },
  'reserved-as-data': {
    source: 'RFC3986',
    section: '2.2 Reserved Characters',
    quote:
      "If data for a URI component would conflict with a reserved character's purpose as a delimiter, then the conflicting data must be percent-encoded before the URI is formed.",
  },
  'percent-triplet': {
    source: 'RFC3986',
    section: '2.1 Percent-Encoding',
    quote:
      'A percent-encoded octet is encoded as a character triplet, consisting of the percent character "%" followed by the two hexadecimal digits representing that octet\'s numeric value.',
  },
  'uppercase-hex': {
    source: 'RFC3986',
    section: '2.1 Percent-Encoding',
    quote:
      'For consistency, URI producers and normalizers should use uppercase hexadecimal digits for all percent-encodings.',
  },
  'unreserved-not-encoded': {
    source: 'RFC3986',
    section: '2.3 Unreserved Characters',
    quote:
      'percent-encoded octets in the ranges of ALPHA (%41-%5A and %61-%7A), DIGIT (%30-%39), hyphen (%2D), period (%2E), underscore (%5F), or tilde (%7E) should not be created by URI producers',
  },
  'encoding-variance': {
    source: 'RFC3986',
    section: '6.2.2.2 Percent-Encoding Normalization',
    quote:
      'The percent-encoding mechanism (Section 2.1) is a frequent source of variance among otherwise identical URIs.',
  },
  'no-double-encoding': {
    source: 'RFC3986',
    section: '2.4 When to Encode or Decode',
    quote: 'Implementations must not percent-encode or decode the same string more than once',
  },
  'utf8-first': {
    source: 'RFC3986',
    section: '2.5 Identifying Data',
    quote: 'the data should first be encoded as octets according to the UTF-8 character encoding',
  },
  'iri-utf8-step': {
    source: 'RFC3987',
    section: '3.1 Mapping of IRIs to URIs',
    quote: 'Convert the character to a sequence of one or more octets using UTF-8',
  },
  'iri-no-bidi-formatting': {
    source: 'RFC3987',
    section: '4.1 Logical Storage and Visual Presentation',
    quote:
      'IRIs MUST NOT contain bidirectional formatting characters (LRM, RLM, LRE, RLE, LRO, RLO, and PDF).',
  },
  'iri-nfc': {
    source: 'RFC3987',
    section: '5.3.2.2 Character Normalization',
    quote: 'To avoid false negatives and problems with transcoding, IRIs SHOULD be created by using NFC.',
  },
  'brackets-only-in-host': {
    source: 'RFC3986',
    section: '3.2.2 Host',
    quote: 'This is the only place where square bracket characters are allowed in the URI syntax.',
  },
  'host-idna': {
    source: 'RFC3986',
    section: '3.2.2 Host',
    quote:
      'URI producers should provide these registered names in the IDNA encoding, rather than a percent-encoding, if they wish to maximize interoperability with legacy URI resolvers.',
  },
  'lowercase-scheme-host': {
    source: 'RFC3986',
    section: '6.2.2.1 Case Normalization',
    quote: 'the scheme and host are case-insensitive and therefore should be normalized to lowercase',
  },
  'default-or-empty-port': {
    source: 'RFC3986',
    section: '3.2.3 Port',
    quote:
      'URI producers and normalizers should omit the port component and its ":" delimiter if port is empty or if its value would be the same as that of the scheme\'s default.',
  },
  'dot-segments': {
    source: 'RFC3986',
    section: '6.2.2.3 Path Segment Normalization',
    quote: 'The complete path segments "." and ".." are intended only for use within relative references',
  },
  'reserved-not-interchangeable': {
    source: 'RFC3986',
    section: '2.2 Reserved Characters',
    quote:
      'URIs that differ in the replacement of a reserved character with its corresponding percent-encoded octet are not equivalent.',
  },
  'reserved-encoding-changes-meaning': {
    source: 'RFC3986',
    section: '2.2 Reserved Characters',
    quote:
      'Percent-encoding a reserved character, or decoding a percent-encoded octet that corresponds to a reserved character, will change how the URI is interpreted by most applications.',
  },
  'userinfo-password-deprecated': {
    source: 'RFC3986',
    section: '3.2.1 User Information',
    quote: 'Use of the format "user:password" in the userinfo field is deprecated.',
  },
  'userinfo-not-valid-url': {
    source: 'WHATWG-URL',
    section: '4.3 URL writing',
    quote: 'There is no way to express a username or password of a URL record within a valid URL string.',
  },
  'missing-slashes': {
    source: 'WHATWG-URL',
    section: '1.1 Writing',
    quote: 'The input\'s scheme is not followed by "//".',
  },
  'length-8000': {
    source: 'RFC9110',
    section: '4.1 URI References',
    quote:
      'It is RECOMMENDED that all senders and recipients support, at a minimum, URIs with lengths of 8000 octets in protocol elements.',
  },
  'reserved-without-role-is-data': {
    source: 'RFC3986',
    section: '2.2 Reserved Characters',
    quote:
      "If a reserved character is found in a URI component and no delimiting role is known for that character, then it must be interpreted as representing the data octet corresponding to that character's encoding in US-ASCII.",
  },
  'surrounding-spaces-allowed': {
    source: 'WHATWG-HTML',
    section: 'Terminology',
    quote:
      'A string is a valid URL potentially surrounded by spaces if, after stripping leading and trailing ASCII whitespace from it, it is a valid URL string.',
  },
  'legacy-entity-in-attribute': {
    source: 'WHATWG-HTML',
    section: 'Syntax errors',
    quote:
      'the parsing of certain named character references in attributes happens even with the closing semicolon being omitted',
  },
  'google-std66': {
    source: 'G-URL',
    section: 'Follow IETF STD 66',
    quote: 'URLs as defined by IETF STD 66',
  },
  'google-no-fragments': {
    source: 'G-URL',
    section: "Don't use URL fragments to change content",
    quote:
      "Don't use fragments to change the content of a page, as Google Search generally doesn't support URL fragments.",
  },
  'google-parameter-encoding': {
    source: 'G-URL',
    section: 'Use a common encoding for URL parameters',
    quote:
      'When specifying URL parameters, use the following common encoding: an equal sign (=) to separate key-value pairs and add additional parameters with an ampersand (&).',
  },
  'google-descriptive-words': {
    source: 'G-URL',
    section: 'Use descriptive URLs',
    quote: 'When possible, use readable words rather than long ID numbers in your URLs.',
  },
  'google-non-ascii': {
    source: 'G-URL',
    section: 'Use percent encoding as necessary',
    quote: 'characters in the non-ASCII range should be percent encoded',
  },
  'google-hyphens': {
    source: 'G-URL',
    section: 'Use hyphens to separate words',
    quote: 'we recommend using hyphens (-) instead of underscores (_) to separate words in your URLs',
  },
  'google-few-parameters': {
    source: 'G-URL',
    section: 'Use as few parameters as you can',
    quote:
      "Whenever possible, shorten URLs by trimming unnecessary parameters (meaning, parameters that don't change the content).",
  },
  'google-case-sensitive': {
    source: 'G-URL',
    section: 'Be aware that URLs are case sensitive',
    quote: 'Google treats both /APPLE and /apple as distinct URLs with their own content',
  },
  'google-same-case': {
    source: 'G-URL',
    section: 'Be aware that URLs are case sensitive',
    quote:
      "If upper and lower case text in a URL is treated the same by your web server, convert all text to the same case so it's easier for Google to determine that URLs reference the same page.",
  },
  'google-session-ids': {
    source: 'G-URL',
    section: 'Irrelevant parameters',
    quote: 'Wherever possible, avoid the use of session IDs in URLs and consider using cookies instead.',
  },
  'google-broken-relative': {
    source: 'G-URL',
    section: 'Broken relative links',
    quote:
      "Placing a parent-relative link on the wrong page may create infinite spaces if your server doesn't respond with the right HTTP status code for nonexistent pages.",
  },
  'google-resolvable-href': {
    source: 'G-LINKS',
    section: 'Make your links crawlable',
    quote:
      'Make sure that the URL in your <a> element resolves into an actual web address (meaning, it resembles a URI) that Google crawlers can send requests to',
  },
  'google-canonical-absolute': {
    source: 'G-CANONICAL',
    section: 'The rel="canonical" link element',
    quote: 'Use absolute paths rather than relative paths with the rel="canonical" link element.',
  },
  'google-canonical-no-fragment': {
    source: 'G-CANONICAL',
    section: 'Best practices',
    quote: "Don't specify a URL fragment as canonical, as Google generally doesn't support URL fragments.",
  },
  'google-link-to-canonical': {
    source: 'G-CANONICAL',
    section: 'Best practices',
    quote: 'When linking within your site, link to the canonical URL rather than a duplicate URL.',
  },
  'google-hreflang-absolute': {
    source: 'G-HREFLANG',
    section: 'Guidelines for all methods',
    quote: 'Alternate URLs must be fully-qualified, including the transport method (http/https)',
  },
  'google-sitemap-absolute': {
    source: 'G-SITEMAP',
    section: 'Sitemap best practices',
    quote: 'Use fully-qualified, absolute URLs in your sitemaps.',
  },
  'google-minimize-variants': {
    source: 'G-ECOM-URL',
    section: 'General URL recommendations',
    quote:
      'Minimize the number of alternative URLs that return the same content to avoid Google making more requests to your site than needed.',
  },
  'google-duplicate-parameter': {
    source: 'G-ECOM-URL',
    section: 'URL query parameter recommendations',
    quote: 'Avoid using the same parameters twice.',
  },
  'google-temporary-parameters': {
    source: 'G-ECOM-URL',
    section: 'URL query parameter recommendations',
    quote: 'Avoid internally linking to temporary parameters, such as session-IDs, tracking codes',
  },
  'fragment-identifies': {
    source: 'RFC3986',
    section: '3.5 Fragment',
    quote:
      'The fragment identifier component of a URI allows indirect identification of a secondary resource by reference to a primary resource and additional identifying information.',
  },
  'not-found': {
    source: 'RFC9110',
    section: '15.5.5 404 Not Found',
    quote:
      'The 404 (Not Found) status code indicates that the origin server did not find a current representation for the target resource',
  },
  'redirect-cycles': {
    source: 'RFC9110',
    section: '15.4 Redirection 3xx',
    quote: 'A client SHOULD detect and intervene in cyclical redirections',
  },
  'moved-permanently': {
    source: 'RFC9110',
    section: '15.4.2 301 Moved Permanently',
    quote: 'any future references to this resource ought to use one of the enclosed URIs',
  },
  'iri-look-alikes': {
    source: 'RFC3987',
    section: '6.1 Limitations on UCS Characters Allowed in IRIs',
    quote:
      'The UCS contains many areas of characters for which there are strong visual look-alikes. Because of the likelihood of transcription errors, these also should be avoided.',
  },
  'wrappers-not-part': {
    source: 'RFC3986',
    section: 'Appendix C. Delimiting a URI in Context',
    quote:
      'it is important to be able to delimit the URI from the rest of the text, and in particular from punctuation marks that might be mistaken for part of the URI',
  },
  'google-soft-404': {
    source: 'G-CRAWL-ERRORS',
    section: 'soft 404 errors',
    quote:
      'A soft 404 error is when a URL that returns a page telling the user that the page does not exist and also a 200 (success) status code.',
  },
  'google-additive-filters': {
    source: 'G-URL',
    section: 'Avoid common issues related to URLs',
    quote:
      'When filters can be combined in an additive manner (for example: hotels on the beach and with a fitness center), the number of URLs (views of data) in the sites explodes.',
  },
  'google-infinite-calendar': {
    source: 'G-URL',
    section: 'Avoid common issues related to URLs',
    quote:
      'If your site has an infinite calendar, add a nofollow attribute to links to dynamically created future calendar pages.',
  },
  'google-https-to-http': {
    source: 'G-CANONICAL',
    section: 'Prefer HTTPS over HTTP for canonical URLs',
    quote:
      'Avoid bad TLS/SSL certificates and HTTPS-to-HTTP redirects because they cause Google to prefer HTTP very strongly.',
  },
  'google-redirect-chains': {
    source: 'G-SITEMOVE',
    section: 'Plan your redirect strategy',
    quote:
      'While Googlebot can follow up to 10 hops in a "chain" of multiple redirects (for example, Page 1 > Page 2 > Page 3), we advise redirecting to the final destination directly.',
  },
  'google-permanent-redirects': {
    source: 'G-SITEMOVE',
    section: 'Plan your redirect strategy',
    quote: 'we recommend that you use HTTP permanent redirects if possible, such as 301 and 308',
  },
  'google-temporary-redirects': {
    source: 'G-REDIRECTS',
    section: 'Overview of redirect types',
    quote: 'Temporary redirects: Show the source page in search results.',
  },
  'google-irrelevant-redirects': {
    source: 'G-SITEMOVE',
    section: 'Start the site move',
    quote:
      "Don't redirect many old URLs to one irrelevant single URL destination, such as the home page of the new site.",
  },
  'google-redirect-signal': {
    source: 'G-CANONICAL',
    section: 'Introduction',
    quote: 'Redirects: A strong signal that the target of the redirect should become canonical.',
  },
  'google-canonical-in-head': {
    source: 'G-CANONICAL',
    section: 'The rel="canonical" link element',
    quote:
      'The rel="canonical" link element is only accepted if it appears in the <head> section of the HTML',
  },
  'google-canonical-conflict': {
    source: 'G-CANONICAL',
    section: 'Best practices',
    quote:
      "Don't specify different URLs as canonical for the same page using different canonicalization techniques",
  },
  'google-hreflang-return': {
    source: 'G-HREFLANG',
    section: 'Guidelines for all methods',
    quote: "If two pages don't both point to each other, the tags will be ignored.",
  },
  'google-hreflang-self': {
    source: 'G-HREFLANG',
    section: 'Guidelines for all methods',
    quote: 'Each language version must list itself as well as all other language versions.',
  },
  'google-hreflang-codes': {
    source: 'G-HREFLANG',
    section: 'Supported language and region codes',
    quote:
      'Only language codes listed in ISO 639-1 and region codes listed in ISO 3166-1 Alpha 2 are supported',
  },
  'google-hreflang-in-head': {
    source: 'G-HREFLANG',
    section: 'HTML tags',
    quote: 'The <link> tags must be inside a well-formed <head> section of the HTML.',
  },
  'google-sitemap-limits': {
    source: 'G-SITEMAP',
    section: 'Sitemap best practices',
    quote: 'All formats limit a single sitemap to 50MB (uncompressed) or 50,000 URLs.',
  },
  'google-sitemap-escaping': {
    source: 'G-SITEMAP',
    section: 'Additional notes about XML sitemaps',
    quote: 'As with all XML files, all tag values must be entity escaped.',
  },
  'google-sitemap-wanted': {
    source: 'G-SITEMAP',
    section: 'Sitemap best practices',
    quote: "Include the URLs in your sitemap that you want to see in Google's search results.",
  },
  'google-every-page-linked': {
    source: 'G-LINKS',
    section: 'Internal links: cross-reference your own content',
    quote: 'Every page you care about should have a link from at least one other page on your site.',
  },
  'google-noindex-drops': {
    source: 'G-NOINDEX',
    section: 'Introduction',
    quote:
      'Google will drop that page entirely from Google Search results, regardless of whether other sites link to it.',
  },
  'google-hreflang-canonical': {
    source: 'G-CANONICAL',
    section: 'Best practices',
    quote: "If you're using hreflang elements, make sure to specify a canonical page in the same language",
  },
  'google-https-annotations': {
    source: 'G-CANONICAL',
    section: 'Prefer HTTPS over HTTP for canonical URLs',
    quote:
      "Don't include the HTTP version of your pages in your sitemap or hreflang annotations rather than the HTTPS version.",
  },
  'google-sitemap-canonical': {
    source: 'G-CANONICAL',
    section: 'Use a sitemap',
    quote: 'Pick a canonical URL for each of your pages and submit them in a sitemap.',
  },
} as const;
