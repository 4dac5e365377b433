import type { Rule } from 'hreflint/rule';
import longUrl from './address/long-url.js';
import manyParameters from './address/many-parameters.js';
import opaqueAddress from './address/opaque-address.js';
import repeatedParameter from './address/repeated-parameter.js';
import repeatedPathSegment from './address/repeated-path-segment.js';
import spaceInPath from './address/space-in-path.js';
import uncommonParameterSyntax from './address/uncommon-parameter-syntax.js';
import underscoreInPath from './address/underscore-in-path.js';
import uppercaseInPath from './address/uppercase-in-path.js';
import credentialsInUrl from './any-link/credentials-in-url.js';
import dotlessHost from './any-link/dotless-host.js';
import doubleEncoding from './any-link/double-encoding.js';
import emptyLink from './any-link/empty-link.js';
import encodedDelimiters from './any-link/encoded-delimiters.js';
import htmlEntityInUrl from './any-link/html-entity-in-url.js';
import insecureLink from './any-link/insecure-link.js';
import invalidEmailAddress from './any-link/invalid-email-address.js';
import invisibleCharacter from './any-link/invisible-character.js';
import localAddress from './any-link/local-address.js';
import malformedScheme from './any-link/malformed-scheme.js';
import missingScheme from './any-link/missing-scheme.js';
import obscureHost from './any-link/obscure-host.js';
import pastedTwice from './any-link/pasted-twice.js';
import stagingHost from './any-link/staging-host.js';
import strayPunctuation from './any-link/stray-punctuation.js';
import surroundingWhitespace from './any-link/surrounding-whitespace.js';
import uncrawlableLink from './any-link/uncrawlable-link.js';
import unencodedDelimiter from './any-link/unencoded-delimiter.js';
import unencodedNonAscii from './any-link/unencoded-non-ascii.js';
import unicodeHost from './any-link/unicode-host.js';
import unparsableUrl from './any-link/unparsable-url.js';
import unrenderedPlaceholder from './any-link/unrendered-placeholder.js';
import uppercaseSchemeOrHost from './any-link/uppercase-scheme-or-host.js';
import uriSyntax from './any-link/uri-syntax.js';
import wrappedLink from './any-link/wrapped-link.js';
import brokenFragment from './destination/broken-fragment.js';
import brokenLink from './destination/broken-link.js';
import crawlTrap from './destination/crawl-trap.js';
import duplicateVariants from './destination/duplicate-variants.js';
import editorLink from './destination/editor-link.js';
import equivalentVariants from './destination/equivalent-variants.js';
import failingLink from './destination/failing-link.js';
import insecureRedirect from './destination/insecure-redirect.js';
import outsideBasePath from './destination/outside-base-path.js';
import redirectChain from './destination/redirect-chain.js';
import redirectLoop from './destination/redirect-loop.js';
import redirectedLink from './destination/redirected-link.js';
import similarVariants from './destination/similar-variants.js';
import soft404 from './destination/soft-404.js';
import brokenExternalLink from './other-site/broken-external-link.js';
import redirectedExternalLink from './other-site/redirected-external-link.js';
import defaultPort from './own-link/default-port.js';
import dotSegments from './own-link/dot-segments.js';
import encodedSlash from './own-link/encoded-slash.js';
import encodedUnreserved from './own-link/encoded-unreserved.js';
import fragmentRoute from './own-link/fragment-route.js';
import lowercaseHex from './own-link/lowercase-hex.js';
import nonNfc from './own-link/non-nfc.js';
import nonUtf8Encoding from './own-link/non-utf8-encoding.js';
import plusInPath from './own-link/plus-in-path.js';
import repeatedSlashes from './own-link/repeated-slashes.js';
import sessionId from './own-link/session-id.js';
import trackingParameter from './own-link/tracking-parameter.js';
import movedWithoutRedirect from './earlier-page/moved-without-redirect.js';
import pageRemoved from './earlier-page/page-removed.js';
import redirectMissing from './redirect-plan/redirect-missing.js';
import redirectTemporary from './redirect-plan/redirect-temporary.js';
import redirectToHome from './redirect-plan/redirect-to-home.js';
import redirectWrongStatus from './redirect-plan/redirect-wrong-status.js';
import redirectWrongTarget from './redirect-plan/redirect-wrong-target.js';
import unsuitableRedirectTarget from './redirect-plan/unsuitable-redirect-target.js';
import canonicalOutsideHead from './search-signal/canonical-outside-head.js';
import conflictingCanonicals from './search-signal/conflicting-canonicals.js';
import conflictingHreflang from './search-signal/conflicting-hreflang.js';
import fragmentInCanonical from './search-signal/fragment-in-canonical.js';
import hreflangNoReturn from './search-signal/hreflang-no-return.js';
import hreflangOutsideHead from './search-signal/hreflang-outside-head.js';
import hreflangSameUrl from './search-signal/hreflang-same-url.js';
import hreflangNoSelf from './search-signal/hreflang-no-self.js';
import invalidHreflangCode from './search-signal/invalid-hreflang-code.js';
import linkToNonCanonical from './search-signal/link-to-non-canonical.js';
import malformedSitemap from './search-signal/malformed-sitemap.js';
import missingFromSitemap from './search-signal/missing-from-sitemap.js';
import orphanPage from './search-signal/orphan-page.js';
import relativeCanonical from './search-signal/relative-canonical.js';
import relativeHreflang from './search-signal/relative-hreflang.js';
import relativeSitemapUrl from './search-signal/relative-sitemap-url.js';
import unsuitableCanonical from './search-signal/unsuitable-canonical.js';
import unsuitableHreflang from './search-signal/unsuitable-hreflang.js';
import unsuitableSitemapUrl from './search-signal/unsuitable-sitemap-url.js';

/** Where the fixes of two rules compete, the earlier rule goes first. */
const RULES: Rule[] = [
  htmlEntityInUrl,
  strayPunctuation,
  encodedDelimiters,
  malformedScheme,
  missingScheme,
  invalidEmailAddress,
  pastedTwice,
  dotlessHost,
  wrappedLink,
  unrenderedPlaceholder,
  unparsableUrl,
  credentialsInUrl,
  doubleEncoding,
  invisibleCharacter,
  unencodedDelimiter,
  uriSyntax,
  localAddress,
  stagingHost,
  obscureHost,
  insecureLink,
  sessionId,
  unencodedNonAscii,
  unicodeHost,
  uppercaseSchemeOrHost,
  surroundingWhitespace,
  uncrawlableLink,
  emptyLink,
  lowercaseHex,
  encodedUnreserved,
  nonUtf8Encoding,
  nonNfc,
  plusInPath,
  encodedSlash,
  defaultPort,
  dotSegments,
  repeatedSlashes,
  trackingParameter,
  fragmentRoute,
  underscoreInPath,
  spaceInPath,
  uppercaseInPath,
  opaqueAddress,
  manyParameters,
  repeatedParameter,
  uncommonParameterSyntax,
  repeatedPathSegment,
  longUrl,
  relativeHreflang,
  relativeSitemapUrl,
  fragmentInCanonical,
  relativeCanonical,
  brokenLink,
  brokenFragment,
  failingLink,
  soft404,
  outsideBasePath,
  editorLink,
  redirectLoop,
  duplicateVariants,
  equivalentVariants,
  similarVariants,
  redirectedLink,
  crawlTrap,
  brokenExternalLink,
  redirectedExternalLink,
  unsuitableCanonical,
  unsuitableHreflang,
  unsuitableSitemapUrl,
  conflictingCanonicals,
  canonicalOutsideHead,
  invalidHreflangCode,
  conflictingHreflang,
  hreflangNoReturn,
  hreflangNoSelf,
  hreflangOutsideHead,
  hreflangSameUrl,
  malformedSitemap,
  linkToNonCanonical,
  orphanPage,
  missingFromSitemap,
  redirectChain,
  insecureRedirect,
  movedWithoutRedirect,
  pageRemoved,
  redirectMissing,
  redirectWrongTarget,
  redirectTemporary,
  redirectWrongStatus,
  redirectToHome,
  unsuitableRedirectTarget,
];

/** No built-in rule reports a plain relative URL, so all of them can skip those. A property test checks this. */
export const builtInRules: readonly Rule[] = RULES.map((rule) => ({ ...rule, skipsPlainUrls: true }));
