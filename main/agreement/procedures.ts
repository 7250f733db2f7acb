export const agreementProcedures = {};
