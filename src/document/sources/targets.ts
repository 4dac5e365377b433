// Turns what a lookup found into a target of the site graph.
import { dirname } from 'node:path';
import { relativePath, statOf } from '../../disk/paths.js';
import type { UncheckedReason } from '../../messages/reasons.js';
import { percentEncode } from '../../uri/percent.js';
import { requestUrl, type ResolvedUrl } from '../../uri/resolve.js';
import { standInOrigin } from '../../uri/site.js';
import type { Folders } from '../load/folder.js';
import type { SourceTarget } from '../task.js';
import type { Lookup } from './lookup.js';

/** This query on a file's URL stands for the file as GitHub shows it, and not as its generator does. */
export const ON_GITHUB = '?on-github';

interface Origin {
  folders: Folders;
  root: string;
  /** The routes of each site lie on a stand-in host of their own, since two sites may have the same address. */
  siteId: number;
  isForGitHub: boolean;
}

function urlOfRoute(siteId: number, address: string): ResolvedUrl {
  return requestUrl(new URL(standInOrigin(siteId) + address.replace(/[%?#\\\0- ]/g, percentEncode)));
}

/** All links that are unchecked for one reason share one target. */
export function uncheckedTarget(code: UncheckedReason): SourceTarget {
  return { url: urlOfRoute(0, `/${code}`), answer: { outcome: 'present', reason: { code } } };
}

/** Returns the highest folder of a missing file that is missing too, as a path from the root. */
function missingFolderOf(root: string, file: string): string | undefined {
  let highest: string | undefined;
  for (let folder = dirname(file); !statOf(folder) && folder !== highest; folder = dirname(folder))
    highest = folder;
  const path = highest && relativePath(root, highest);
  return path && `${path.startsWith('..') ? '' : '/'}${path}/`;
}

export function targetOf(
  found: Lookup,
  { folders, root, siteId, isForGitHub }: Origin,
): SourceTarget | undefined {
  switch (found.kind) {
    case 'exists':
      return undefined;
    case 'unchecked':
      return uncheckedTarget(found.reason);
    case 'file': {
      const url = (folders.urlOf(root, found.path) + (isForGitHub ? ON_GITHUB : '')) as ResolvedUrl;
      return statOf(found.path)?.isFile() ? { url, file: found.path } : undefined;
    }
    case 'missing-file': {
      const url = folders.urlOf(root, found.path);
      const missingFolder = missingFolderOf(root, found.path) ?? '';
      return { url, answer: { outcome: 'missing', missingFolder, existsAs: folders.otherSpellingOf(url) } };
    }
    case 'missing-route': {
      const { address, folder = '', mayBeBuilt } = found;
      const existsAs = found.existsAs && urlOfRoute(siteId, found.existsAs);
      return {
        url: urlOfRoute(siteId, address),
        answer: {
          outcome: 'missing',
          missingFolder: folder,
          existsAs,
          mayBeBuilt,
          lacks: found.isUnpublished ? 'publishing' : 'route',
        },
      };
    }
    case 'lacks-base': {
      const belowBase = urlOfRoute(siteId, found.address);
      return { url: `${belowBase}?no-base` as ResolvedUrl, answer: { outcome: 'present', belowBase } };
    }
  }
}
