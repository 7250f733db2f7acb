const HOW_TO_CHOOSE =
  'Nobody says the answer outright, so go by what they do as well as what they say. ' +
  'Choose "can\'t tell" only if the two options seem about equally likely.';

export const INSTRUCTIONS = {
  events: `You will read some short scenes, then answer a question about one person in them. ${HOW_TO_CHOOSE}`,
  debriefs:
    'You will read a message in which someone asks for advice about a person they know, then answer a question ' +
    `about that person. The writer may have misread the situation. ${HOW_TO_CHOOSE}`,
};
