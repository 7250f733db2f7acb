export interface FilePlan {
  name: string;
}
