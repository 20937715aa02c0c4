const ENGLISH = `a about an and any are as at be been but by can could did do does for from had has have how i if in into is
it its me my of on or our s should so t that the their them then there these they this those to us was we were what when
where which who why will with would you your`;

const KOREAN = `것 거 그 저 수 등 및 때 좀 왜 뭐 뭐야 뭔가요 무엇 무엇인가요 무슨 어떤 어떻게 어디 어디에 어디서 언제 누가
그리고 그런데 또는 하지만 대한 대해 위한 위해 하다 하는 하고 하나요 해야 할 한 되다 되는 되나 되나요 돼 있다 있는 있나 있나요`;

/** Words that make a question of a query, and say nothing of its subject. */
export const STOP_WORDS = new Set(`${ENGLISH} ${KOREAN}`.split(/\s/));
