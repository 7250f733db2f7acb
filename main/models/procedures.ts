export const modelProcedures = {};
