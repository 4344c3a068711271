-- Admits a row to the organisation that the transaction names, or to a transaction that asks for all of them
-- (lib/platform/database/transactions.ts). A later migration calls this for each tenant table that it adds.
CREATE PROCEDURE isolate_organisations(tenant_table regclass, tenant_column name DEFAULT 'orgId')
LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tenant_table);
  -- Once a transaction has ended, its setting reads as '' rather than NULL.
  EXECUTE format(
    $policy$
      CREATE POLICY own_organisation ON %s USING (
        %I = nullif(current_setting('app.org', true), '') OR current_setting('app.all_orgs', true) = 'on'
      )
    $policy$,
    tenant_table,
    tenant_column
  );
END
$$;

CALL isolate_organisations('"Organisation"', 'id');

DO $$
DECLARE
  tenant_table name;
BEGIN
  FOR tenant_table IN
    SELECT table_name FROM information_schema.columns WHERE table_schema = current_schema AND column_name = 'orgId'
  LOOP
    CALL isolate_organisations(quote_ident(tenant_table)::regclass);
  END LOOP;
END
$$;
