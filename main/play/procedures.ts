export const playOwnerProcedures = {};

export const playProcedures = {};
