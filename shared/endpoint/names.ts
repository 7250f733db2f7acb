/** The model name that any of the endpoint's people may answer to. */
export const ANYONE = 'human';

/** By number, since a harness writes the name into its results, which may be published. */
export const modelNameOf = (raterId: number): string => `${ANYONE}-${raterId}`;

export const namesAPerson = (model: string): boolean => /^human(-\d+)?$/.test(model);
