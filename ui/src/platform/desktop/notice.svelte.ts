// The last thing that the disk had to say.

export const notice: { saved?: string; failure?: string } = $state({});

export function tellFailure(why: unknown): undefined {
  Object.assign(notice, { saved: undefined, failure: `${why}` });
}
