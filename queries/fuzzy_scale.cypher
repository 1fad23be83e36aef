// The words on a fuzzy scale, from its low end to its high end.
// :param {category: 'size'}
MATCH (category:FuzzyCategory {name: $category})<-[:IN_CATEGORY]-(:FuzzyClass)<-[grade:GRADED_AS]-(word:TokenPOS)
// A word's class follows its value, even after an edit.
WITH *, sign(grade.value) * size([bound IN [0.2, 0.6] WHERE abs(grade.value) >= bound]) AS level
MATCH (category)<-[:IN_CATEGORY]-(class:FuzzyClass {level: level})
RETURN word.name AS word, grade.value AS value, replace(class.name, $category + ': ', '') AS class,
       grade.source AS source
ORDER BY value, word
