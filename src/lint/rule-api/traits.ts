/**
 * A property of a code that reports and baselines need. Rules declare traits so that neither has to know any code by
 * name.
 */
export type Trait =
  /** The link was not meant to be relative, so its resolved URL only shows which page held it. */
  | 'not_meant_as_relative'
  /** The offending part is `name=value`, and the value differs from visit to visit. */
  | 'marks_changing_value'
  /** A program caused the problem, so a content editor cannot mend it. */
  | 'made_by_program'
  /** Whether the problem is found depends on pages other than the link's own page and its target. */
  | 'needs_whole_site'
  /** The code reports a valid spelling, which a site's software may use for every URL. */
  | 'may_be_habit'
  /** Visitors who reach the URL from elsewhere meet the problem too, so the URL's own traffic counts. */
  | 'dead_end'
  /** If the link also leads nowhere, this problem is the likely reason, so reports lead with it. */
  | 'explains_dead_end'
  /** The code reports an event and not a state, so it is not fixed when a later run no longer reports it. */
  | 'reported_once'
  | 'shows_secret';

export type HasTrait = (code: string, trait: Trait) => boolean;
