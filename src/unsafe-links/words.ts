// This module lists the words in a URL which show that requesting it may change the site.
// All are in lower case, without accents and separators: `form_key` is `formkey`.

function list(words: string): string[] {
  return words.trim().split(/\s+/);
}

/** The config key `unsafe` adds words to these lists. */
export const UNSAFE_WORDS = {
  /** Endings of the names of CSRF tokens and nonces. */
  tokens: list(`token nonce csrf xsrf csrfkey csrfid formkey formhash postkey sesskey sectok sesc pauth`),
  /** Verbs that hardly ever mean anything but an action. */
  verbs: list(`
    delete del remove destroy erase purge wipe trash untrash restore undelete rollback revert approve unapprove
    disapprove reject unspam publish unpublish activate deactivate enable disable toggle ban unban unblock suspend
    revoke unlock unprotect reset flush subscribe unsubscribe unwatch unfollow unlike upvote downvote markread
    markallread markasread markpatrolled dismiss cancel uninstall reboot restart shutdown impersonate
    loeschen loschen entfernen supprimer eliminar borrar`),
  /** Path segments that start an admin area. */
  admin_areas: list(`
    admin wpadmin administrator administration admincp adminpanel adm siteadmin backend backoffice cpanel phpmyadmin
    typo3 umbraco sitecore`),
};

export type UnsafeWords = typeof UNSAFE_WORDS;

/** Verbs that also name sections, topics and sort orders. They count only as a command, or beside an id. */
export const DOUBTFUL_VERBS = list(`
  add update save set move copy clone duplicate merge archive block lock close reopen clear empty drop spam flag
  like vote rate follow watch protect patrol pin unpin hide unhide mark accept decline confirm send resend buy
  install upgrade import sync run execute start stop`);

/** Screens on which a visitor changes things. Opening one may lock a page, save a draft or create a token. */
export const SCREENS = list(
  `edit editor settings preferences prefs bearbeiten einstellungen modifier editar`,
);

/** Parameters whose value says what to do. */
export const COMMAND_PARAMETERS = list(`action act do op operation cmd command task func function`);
/** Parameters whose value is a command on some sites, and an ordinary name on others. */
export const DOUBTFUL_COMMAND_PARAMETERS = list(`mode method event`);

/** What a verb in a parameter's name may act on, as in `remove_item`. */
export const OBJECTS = list(`id item items all product post comment user entry file row coupon`);

/** Parameters and folders whose value is a search term, a topic or a name, whatever word it is. */
export const NAME_HOLDERS = list(`
  q s k query search searchterm searchword term terms keyword keywords text word title tag tags topic category author
  wiki`);

/** Top folders in which `admin` or `settings` is the name of a chapter. */
export const MANUALS = list(`docs doc documentation guide guides manual handbook help reference kb`);

/** A token whose name starts with one of these words only marks the next page of a list, so it is safe. */
export const PAGING = list(`page next prev previous continuation cursor paging pagination`);

export const LOGOUTS = list(`
  logout logoff signout endsession abmelden abmeldung ausloggen deconnexion deconnecter cerrarsesion salir sair
  esci uitloggen afmelden wyloguj odhlasit loggaut выход выити ログアウト 退出 登出`);

export const CARTS = list(`cart basket bag wishlist warenkorb panier carrito carrello`);
