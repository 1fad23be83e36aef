// The transactions that are ending. One may be in the transaction log already, and not yet be seen by reads.
SHOW TRANSACTIONS YIELD transactionId AS id, status
WHERE status = 'Closing'
RETURN id
