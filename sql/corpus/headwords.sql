-- name: with_senses
SELECT 'VERB' FROM _store.current_inventories WHERE verb = $word;
