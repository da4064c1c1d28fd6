SELECT parent, child, probability, parent_probability FROM _store.arcs ORDER BY parent_probability DESC, parent, child
