import type { Rule } from 'hreflint/rule';
import brokenLink from './broken-link.js';
import credentialsInUrl from './credentials-in-url.js';
import defaultPort from './default-port.js';
import dotSegments from './dot-segments.js';
import doubleEncoding from './double-encoding.js';
import duplicateVariants from './duplicate-variants.js';
import encodedDelimiters from './encoded-delimiters.js';
import encodedSlash from './encoded-slash.js';
import encodedUnreserved from './encoded-unreserved.js';
import equivalentVariants from './equivalent-variants.js';
import fragmentInCanonical from './fragment-in-canonical.js';
import fragmentRoute from './fragment-route.js';
import htmlEntityInUrl from './html-entity-in-url.js';
import insecureLink from './insecure-link.js';
import invisibleCharacter from './invisible-character.js';
import localAddress from './local-address.js';
import longUrl from './long-url.js';
import lowercaseHex from './lowercase-hex.js';
import malformedScheme from './malformed-scheme.js';
import manyParameters from './many-parameters.js';
import missingScheme from './missing-scheme.js';
import nonNfc from './non-nfc.js';
import nonUtf8Encoding from './non-utf8-encoding.js';
import opaqueAddress from './opaque-address.js';
import plusInPath from './plus-in-path.js';
import redirectLoop from './redirect-loop.js';
import redirectedLink from './redirected-link.js';
import relativeCanonical from './relative-canonical.js';
import relativeHreflang from './relative-hreflang.js';
import relativeSitemapUrl from './relative-sitemap-url.js';
import repeatedParameter from './repeated-parameter.js';
import repeatedPathSegment from './repeated-path-segment.js';
import repeatedSlashes from './repeated-slashes.js';
import sessionId from './session-id.js';
import similarVariants from './similar-variants.js';
import spaceInPath from './space-in-path.js';
import strayPunctuation from './stray-punctuation.js';
import surroundingWhitespace from './surrounding-whitespace.js';
import trackingParameter from './tracking-parameter.js';
import uncommonParameterSyntax from './uncommon-parameter-syntax.js';
import uncrawlableLink from './uncrawlable-link.js';
import underscoreInPath from './underscore-in-path.js';
import unencodedDelimiter from './unencoded-delimiter.js';
import unencodedNonAscii from './unencoded-non-ascii.js';
import unicodeHost from './unicode-host.js';
import unparsableUrl from './unparsable-url.js';
import unrenderedPlaceholder from './unrendered-placeholder.js';
import uppercaseInPath from './uppercase-in-path.js';
import uppercaseSchemeOrHost from './uppercase-scheme-or-host.js';
import uriSyntax from './uri-syntax.js';

/** Where the fixes of two rules compete, the earlier rule goes first. */
export const builtInRules: readonly Rule[] = [
  htmlEntityInUrl,
  strayPunctuation,
  encodedDelimiters,
  malformedScheme,
  missingScheme,
  unrenderedPlaceholder,
  unparsableUrl,
  credentialsInUrl,
  doubleEncoding,
  invisibleCharacter,
  unencodedDelimiter,
  uriSyntax,
  localAddress,
  insecureLink,
  sessionId,
  unencodedNonAscii,
  unicodeHost,
  uppercaseSchemeOrHost,
  surroundingWhitespace,
  uncrawlableLink,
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
  redirectLoop,
  duplicateVariants,
  equivalentVariants,
  similarVariants,
  redirectedLink,
];
