<!-- Builds a tree of orders, then groups, sorts and sums them. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="text"/>
  <xsl:variable name="orders">
    <xsl:for-each select="1 to 100000">
      <order customer="{format-integer(. * 7919 mod 997 + 1, 'Ww')}" price="{. mod 89}.{. mod 10}5"/>
    </xsl:for-each>
  </xsl:variable>
  <xsl:template name="xsl:initial-template">
    <xsl:for-each-group select="$orders/order[@price > 3]" group-by="replace(@customer, ' (and )?', '-')">
      <xsl:sort select="current-grouping-key()"/>
      <xsl:value-of select="current-grouping-key(), format-number(sum(current-group()/@price), '#,##0.00'), '&#10;'"/>
    </xsl:for-each-group>
  </xsl:template>
</xsl:stylesheet>
