/** What reports and baselines need to know of a code. A rule declares it, so that they know no code by name. */
export type Trait =
  /** The link was not meant as relative, so what it resolves to says only which page held it. */
  | 'not_meant_as_relative'
  /** The offending part is `name=value`, and the value differs from visit to visit. */
  | 'marks_changing_value'
  /** A program made the fault, so no editor can mend it. */
  | 'made_by_program'
  /** Whether it is found depends on pages other than the link's own and its target. */
  | 'needs_whole_site'
  /** It is a valid spelling, which a site's program may use for every URL. */
  | 'may_be_habit'
  /** Visitors who come to its URL from elsewhere meet the fault too, so that URL's own traffic counts. */
  | 'dead_end'
  | 'shows_secret';

export type HasTrait = (code: string, trait: Trait) => boolean;
