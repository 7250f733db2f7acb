export const endpointRaterProcedures = {};
