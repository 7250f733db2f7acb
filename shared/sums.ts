export const sumOf = <Each>(list: readonly Each[], term: (each: Each) => number): number =>
  list.reduce((total, each) => total + term(each), 0);

export const sum = (values: readonly number[]): number => sumOf(values, (value) => value);
