/** The words by which a URL shows that requesting it may change something. The config's `unsafe` adds to the first three. */
export interface ActionWords {
  /** Endings of the names of CSRF tokens and nonces. */
  tokens: string[];
  /** Verbs that are hardly ever anything else. */
  verbs: string[];
  /** Path segments that start an admin area. */
  admin_areas: string[];
}

function list(words: string): string[] {
  return words.trim().split(/\s+/);
}

// All are compared in lower case, without accents and separators: `form_key` is `formkey`.
export const ACTION_WORDS: ActionWords = {
  tokens: list(`token nonce csrf xsrf csrfkey csrfid formkey formhash postkey sesskey sectok sesc pauth`),
  verbs: list(`
    delete del remove destroy erase purge wipe trash untrash restore undelete rollback revert approve unapprove
    disapprove reject unspam publish unpublish activate deactivate enable disable toggle ban unban unblock suspend
    revoke unlock unprotect reset flush subscribe unsubscribe unwatch unfollow unlike upvote downvote markread
    markallread markasread markpatrolled dismiss cancel uninstall reboot restart shutdown impersonate
    loeschen loschen entfernen supprimer eliminar borrar`),
  admin_areas: list(`
    admin wpadmin administrator administration admincp adminpanel adm siteadmin backend backoffice cpanel phpmyadmin
    typo3 umbraco sitecore`),
};

/** Verbs that also name sections, topics and sort orders. They count only as a command, or beside an id. */
export const DOUBTFUL_VERBS = list(`
  add update save set move copy clone duplicate merge archive block lock close reopen clear empty drop spam flag
  like vote rate follow watch protect patrol pin unpin hide unhide mark accept decline confirm send resend buy
  install upgrade import sync run execute start stop`);

/** Endings of the names of parameters that say what to do. */
export const COMMANDS = list(`action act do op operation cmd command task mode method func function event`);

/** Parameters and path segments before a search term, a topic or a person's name. */
export const TOPICS = list(`
  q s k query search searchterm searchword term terms keyword keywords text word title tag tags topic category author
  wiki`);

/** Their tokens only say where a list goes on. */
export const PAGING = list(`page next prev previous continuation cursor paging pagination`);

export const LOGOUTS = list(`
  logout logoff signout signoff endsession abmelden abmeldung ausloggen deconnexion deconnecter cerrarsesion salir sair
  esci uitloggen afmelden wyloguj odhlasit loggaut выход выити ログアウト 退出 登出`);

export const CARTS = list(`cart basket bag wishlist warenkorb panier carrito carrello`);
