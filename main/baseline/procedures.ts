export const baselineProcedures = {};
